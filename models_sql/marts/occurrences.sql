select
    occurrence_id,
    corpus,
    idiom,
    sentence,
    construction,
    variant,
    matched_words,
    slot_fillers,
    sentence[match_start + 1:match_end] as matched_text,
    match_start,
    match_end,
    file,
    line,
    sentence_id
from {{ ref('int_uses') }}
order by corpus, idiom, file, line, occurrence_id
