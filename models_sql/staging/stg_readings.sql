select
    pair_id,
    model,
    step,
    surprisal_bits,
    cosines
from {{ source('raw', 'readings') }}
