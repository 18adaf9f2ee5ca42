select
    title,
    notice,
    language,
    headline_model,
    headline_method,
    headline_layer,
    headline_similarity,
    headline_aggregation,
    headline_corpus,
    headline_index,
    headline_condition,
    min_frequency,
    min_profile_frequency,
    seed
from {{ source('raw', 'settings') }}
