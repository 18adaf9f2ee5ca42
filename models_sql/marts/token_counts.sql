select
    encodings.pair_id,
    pairs.idiom,
    encodings.model,
    encodings.method,
    encodings.span_tokens,
    encodings.sentence_tokens,
    encodings.paraphrase_tokens,
    encodings.paraphrase_tokens - encodings.sentence_tokens as length_difference
from {{ ref('stg_encodings') }} as encodings
left join {{ ref('stg_pairs') }} as pairs on encodings.pair_id = pairs.pair_id
order by all
