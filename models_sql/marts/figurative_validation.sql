select
    example,
    idiom,
    is_figurative,
    p_figurative
from {{ ref('stg_figurative_validation') }}
order by example
