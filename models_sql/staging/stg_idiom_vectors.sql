select
    text,
    model,
    vector
from {{ source('raw', 'idiom_vectors') }}
