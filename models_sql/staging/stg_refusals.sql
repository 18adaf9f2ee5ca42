select
    analysis,
    reason,
    needs
from {{ source('raw', 'refusals') }}
