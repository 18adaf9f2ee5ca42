with verb_groups as (
    select
        words.corpus,
        words.idiom,
        words.occurrence_id,
        -- Tense and person are on the finite verb, which may be an auxiliary: *ha gettato*.
        first(
            coalesce(states.state, 'other') order by words.features like '%VerbForm=Fin%' desc, words.distance
        )
            as inflection,
        list(
            distinct case
                when words.role = 'head' then null
                when words.relation = 'aux:pass' then 'passive'
                else auxiliaries.meaning
            end
        ) as meanings
    from {{ ref('occurrence_words') }} as words
    inner join {{ ref('stg_idiom_shapes') }} as shapes on words.idiom = shapes.idiom and shapes.is_verbal
    left join
        {{ ref('int_word_states') }} as states
        on words.features = states.features and states.kind = 'verb'
    left join {{ ref('stg_language_auxiliaries') }} as auxiliaries on lower(words.lemma) = auxiliaries.lemma
    where words.role = 'head' or (words.governor = 0 and words.relation like 'aux%')
    group by words.corpus, words.idiom, words.occurrence_id
)

select
    verb_groups.corpus,
    verb_groups.idiom,
    verb_groups.occurrence_id,
    array_to_string([verb_groups.inflection] || list_sort(verb_groups.meanings), ' + ') as inflection,
    coalesce(governors.modifier, 'none') as modifier
from verb_groups
left join {{ ref('int_governors') }} as governors
    on
        verb_groups.corpus = governors.corpus
        and verb_groups.occurrence_id = governors.occurrence_id
        and governors.distance = 0
