select
    what,
    reason
from {{ source('raw', 'gaps') }}
