select
    pair_id,
    model,
    method,
    layer,
    similarity,
    position,
    token,
    delta
from {{ source('raw', 'token_contributions') }}
