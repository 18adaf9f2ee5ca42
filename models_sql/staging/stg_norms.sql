select
    source,
    source_order,
    norm_idiom,
    measure,
    role,
    value,
    participant
from {{ source('raw', 'norms') }}
