with words as (
    select
        corpus,
        idiom,
        occurrence_id,
        unnest(record, recursive := true)  -- noqa: AL03
    from {{ ref('int_uses') }}
)

select
    corpus,
    idiom,
    occurrence_id,
    distance,
    form,
    lemma,
    upos,
    features,
    relation,
    governor,
    path,
    role,
    slot
from words
order by corpus, idiom, occurrence_id, distance
