select
    corpus,
    occurrence_id,
    construction
from {{ source('raw', 'corrections') }}
