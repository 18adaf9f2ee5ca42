select
    settings.title,
    settings.notice,
    settings.language,
    settings.headline_model,
    settings.headline_method,
    coalesce(layers.layer, settings.headline_layer) as headline_layer,
    settings.headline_similarity,
    settings.headline_aggregation,
    settings.headline_corpus,
    settings.headline_index,
    settings.headline_condition,
    settings.min_frequency,
    settings.min_profile_frequency,
    settings.seed
from {{ ref('stg_settings') }} as settings
left join {{ ref('int_headline_layers') }} as layers on settings.headline_model = layers.model
