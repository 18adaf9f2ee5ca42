select
    idiom,
    idiom_type,
    pattern
from {{ source('raw', 'idioms') }}
