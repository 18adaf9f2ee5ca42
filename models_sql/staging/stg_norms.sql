select
    source,
    source_order,
    norm_idiom,
    measure,
    role,
    value
from {{ source('raw', 'norms') }}
