select
    corpus,
    idiom,
    sentence,
    construction,
    variant,
    matched_words,
    slot_fillers,
    match_start,
    match_end,
    file,
    line,
    sentence_id,
    record,
    content_lemmas
from {{ source('raw', 'occurrences') }}
