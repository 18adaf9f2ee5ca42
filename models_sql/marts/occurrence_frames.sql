with complements as (
    select
        words.corpus,
        words.occurrence_id,
        lower(words.lemma) as filler,
        words.relation || coalesce(':' || arg_min(lower(markers.lemma), markers.distance), '') as slot
    from {{ ref('occurrence_words') }} as words
    left join {{ ref('occurrence_words') }} as markers
        on
            words.corpus = markers.corpus
            and words.occurrence_id = markers.occurrence_id
            and words.distance = markers.governor
            and markers.upos = 'ADP'
    where
        words.governor = 0
        and regexp_matches(words.relation, '^(nsubj|csubj|obj|iobj|obl|nmod|xcomp|ccomp|expl|compound:prt)')
    group by words.corpus, words.occurrence_id, words.distance, words.relation, words.lemma
)

select
    heads.corpus,
    heads.idiom,
    heads.occurrence_id,
    lower(heads.lemma) as head,
    coalesce(string_agg(complements.slot, '#' order by complements.slot), '') as frame,
    coalesce(
        list(complements.filler order by complements.slot, complements.filler)
        filter (where complements.slot is not null), []
    ) as fillers
from {{ ref('occurrence_words') }} as heads
left join complements on heads.corpus = complements.corpus and heads.occurrence_id = complements.occurrence_id
where heads.role = 'head'
group by heads.corpus, heads.idiom, heads.occurrence_id, heads.lemma
order by heads.corpus, heads.idiom, heads.occurrence_id
