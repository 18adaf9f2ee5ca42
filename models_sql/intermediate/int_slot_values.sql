with filled as (
    select
        uses.corpus,
        uses.idiom,
        uses.occurrence_id,
        slots.slot,
        slots.label,
        slots.is_free,
        slots.is_argument,
        words.distance,
        lower(words.form) as form,
        lower(words.lemma) as lemma,
        states.state as inflection,
        coalesce(governors.article, 'none') as article,
        coalesce(governors.modifier, 'none') as modifier
    from {{ ref('occurrences') }} as uses
    inner join {{ ref('idiom_slots') }} as slots on uses.idiom = slots.idiom
    left join {{ ref('occurrence_words') }} as words
        on uses.corpus = words.corpus and uses.occurrence_id = words.occurrence_id and slots.slot = words.slot
    left join {{ ref('int_word_states') }} as states
        on
            words.features = states.features
            and states.kind = case when slots.is_free then 'free_noun' else 'fixed_noun' end
    left join {{ ref('int_governors') }} as governors
        on
            words.corpus = governors.corpus
            and words.occurrence_id = governors.occurrence_id
            and words.distance = governors.distance
),

-- A fixed word that the tagger left without a number has the one that its spelling usually has.
usual as (
    select
        corpus,
        idiom,
        slot,
        form,
        inflection
    from filled
    where not is_free and inflection is not null
    group by corpus, idiom, slot, form, inflection
    qualify
        row_number() over (partition by corpus, idiom, slot, form order by count(*) desc, inflection asc) = 1
),

unmarked as (
    select arg_max(array_to_string(features, '|'), state_order) as inflection
    from {{ ref('stg_language_states') }}
    where kind = 'fixed_noun'
)

select
    filled.* replace (  -- noqa: AM04
        coalesce(
            filled.inflection,
            usual.inflection,
            case when filled.is_free then 'none' else unmarked.inflection end
        ) as inflection
    )
from filled
left join usual
    on
        filled.corpus = usual.corpus
        and filled.idiom = usual.idiom
        and filled.slot = usual.slot
        and filled.form = usual.form
cross join unmarked
