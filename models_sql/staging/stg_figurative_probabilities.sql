select
    corpus,
    occurrence_id,
    p_figurative
from {{ source('raw', 'figurative_probabilities') }}
