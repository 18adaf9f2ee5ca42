select
    what,
    reason
from {{ ref('stg_gaps') }}
order by what
