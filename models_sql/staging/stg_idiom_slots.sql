select
    idiom,
    slot,
    label,
    is_free,
    is_argument
from {{ source('raw', 'idiom_slots') }}
