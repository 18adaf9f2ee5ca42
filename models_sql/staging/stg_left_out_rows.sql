select
    file,
    line,
    reason
from {{ source('raw', 'left_out_rows') }}
