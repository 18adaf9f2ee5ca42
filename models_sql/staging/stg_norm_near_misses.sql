select
    source,
    idiom,
    norm_idiom,
    similarity
from {{ source('raw', 'norm_near_misses') }}
