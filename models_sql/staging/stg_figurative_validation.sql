select
    example,
    idiom,
    is_figurative,
    p_figurative
from {{ source('raw', 'figurative_validation') }}
