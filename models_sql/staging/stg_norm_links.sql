select
    source,
    idiom,
    norm_idiom,
    rule
from {{ source('raw', 'norm_links') }}
