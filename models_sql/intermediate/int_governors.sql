with dependents as (
    select
        words.*,  -- noqa: AM04
        split_part(words.relation, ':', 1) as base_relation,
        bool_or(markers.upos = 'ADP') as has_preposition
    from {{ ref('occurrence_words') }} as words
    left join {{ ref('occurrence_words') }} as markers
        on
            words.corpus = markers.corpus
            and words.occurrence_id = markers.occurrence_id
            and words.distance = markers.governor
    group by all
),

kinds as (
    select
        corpus,
        occurrence_id,
        governor as distance,
        bool_or(features like '%Definite=Def%' and base_relation in ('det', 'case')) as is_definite,
        bool_or(features like '%Definite=Ind%' and base_relation = 'det') as is_indefinite,
        -- The paper's *molta acqua* is a determiner in Universal Dependencies.
        bool_or(
            role = 'added'
            and (
                base_relation in ('amod', 'advmod')
                or (base_relation = 'det' and features like '%PronType=Ind%')
            )
        ) as has_word,
        bool_or(role = 'added' and base_relation in ('nmod', 'obl') and has_preposition is true) as has_phrase
    from dependents
    group by corpus, occurrence_id, governor
)

select
    corpus,
    occurrence_id,
    distance,
    case when is_definite then 'definite' when is_indefinite then 'indefinite' end as article,
    case
        when has_word and has_phrase then 'both'
        when has_word then 'adjective or adverb'
        when has_phrase then 'prepositional phrase'
    end as modifier
from kinds
