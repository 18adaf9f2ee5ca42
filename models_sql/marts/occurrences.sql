select
    hits.occurrence_id,
    hits.corpus,
    hits.idiom,
    hits.sentence,
    coalesce(corrections.construction, hits.construction) as construction,
    case when coalesce(corrections.construction, 'other') = 'other' then hits.variant end as variant,
    hits.matched_words,
    hits.slot_fillers,
    hits.sentence[hits.match_start + 1:hits.match_end] as matched_text,
    hits.match_start,
    hits.match_end,
    hits.file,
    hits.line,
    hits.sentence_id
from {{ ref('int_hits') }} as hits
left join {{ ref('stg_corrections') }} as corrections
    on hits.corpus = corrections.corpus and hits.occurrence_id = corrections.occurrence_id
where corrections.construction is distinct from 'reject'
order by hits.corpus, hits.idiom, hits.file, hits.line, hits.occurrence_id
