select
    model,
    step,
    name,
    identity,
    index_name,
    weight_hashes,
    failure
from {{ source('raw', 'checkpoints') }}
