select
    pair_id,
    idiom,
    sentence,
    span,
    span_start,
    paraphrase,
    condition,
    file as source_file,
    line as source_line
from {{ source('raw', 'pairs') }}
