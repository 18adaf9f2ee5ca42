select distinct
    file,
    line,
    reason
from {{ ref('stg_left_out_rows') }}
order by file, line, reason
