select
    corrections.corpus,
    corrections.occurrence_id,
    hits.idiom,
    hits.sentence,
    hits.construction as found_construction,
    corrections.construction,
    hits.occurrence_id is not null as is_applied
from {{ ref('stg_corrections') }} as corrections
left join {{ ref('int_hits') }} as hits
    on corrections.corpus = hits.corpus and corrections.occurrence_id = hits.occurrence_id
order by corrections.corpus, corrections.occurrence_id
