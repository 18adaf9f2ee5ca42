select
    pair_id,
    model,
    method,
    sentence_tokens,
    paraphrase_tokens,
    span_tokens,
    log_prob
from {{ source('raw', 'encodings') }}
