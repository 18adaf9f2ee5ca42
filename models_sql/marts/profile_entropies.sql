with inventory as (
    select
        count(case when kind = 'fixed_noun' then 1 end) as fixed_noun,
        -- A filler or a verb may also be in none of the listed states.
        count(case when kind = 'free_noun' then 1 end) + 1 as free_noun,
        count(case when kind = 'verb' then 1 end) + 1 as verb
    from {{ ref('stg_language_states') }}
),

auxiliaries as (
    select count(distinct meaning) + 1 as meanings_with_passive from {{ ref('stg_language_auxiliaries') }}
),

slots as (
    select
        idiom,
        count(*) as slots,
        count(case when is_free then 1 end) as free_slots,
        count(case when is_argument then 1 end) as arguments
    from {{ ref('idiom_slots') }}
    group by idiom
),

observed as (
    select
        corpus,
        idiom,
        dimension,
        sum(count)::bigint as uses,
        count(*) as observed_states,
        {{ entropy_nats('share') }} / ln(2) as entropy_bits
    from {{ ref('profile_states') }}
    group by corpus, idiom, dimension
),

sized as (
    select
        observed.*,  -- noqa: AM04
        case observed.dimension
            when 'lexical' then observed.observed_states
            when 'morphological'
                then
                    pow(inventory.fixed_noun, slots.slots - slots.free_slots)
                    * pow(inventory.free_noun, slots.free_slots)
            when 'articles' then 3 ^ slots.slots
            when 'modifiers' then 4 ^ slots.slots
            when 'verbal_morphological' then inventory.verb * 2 ^ auxiliaries.meanings_with_passive
            when 'verbal_modifiers' then 4
            when 'order' then factorial((slots.arguments + 1)::integer)
        end::double as possible_states
    from observed
    left join slots on observed.idiom = slots.idiom
    cross join inventory
    cross join auxiliaries
)

select
    *,
    -- One state leaves nothing to divide by, and no variation.
    entropy_bits / log2(greatest(possible_states, 2)) as relative_entropy,
    entropy_bits / log2(greatest(observed_states, 2)) as observed_relative_entropy
from sized
order by corpus, idiom, dimension
