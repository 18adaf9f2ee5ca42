select
    pair_id,
    model,
    word_start,
    word,
    form,
    surprisal_bits
from {{ source('raw', 'word_surprisals') }}
