select
    uses.occurrence_id,
    uses.corpus,
    uses.idiom,
    uses.sentence,
    uses.construction,
    uses.variant,
    uses.matched_words,
    uses.slot_fillers,
    uses.sentence[uses.match_start + 1:uses.match_end] as matched_text,
    uses.match_start,
    uses.match_end,
    uses.file,
    uses.line,
    uses.sentence_id,
    scored.p_figurative
from {{ ref('int_uses') }} as uses
left join {{ ref('stg_figurative_probabilities') }} as scored
    on uses.corpus = scored.corpus and uses.occurrence_id = scored.occurrence_id
order by uses.corpus, uses.idiom, uses.file, uses.line, uses.occurrence_id
