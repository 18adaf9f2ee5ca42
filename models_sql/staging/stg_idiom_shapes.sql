select
    idiom,
    is_verbal,
    fixed_arguments
from {{ source('raw', 'idiom_shapes') }}
