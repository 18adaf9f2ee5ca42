with described as (
    select distinct features from {{ ref('occurrence_words') }}
)

select
    described.features,
    states.kind,
    arg_min(array_to_string(states.features, '|'), states.state_order) as state
from described
inner join {{ ref('stg_language_states') }} as states
    on list_has_all(string_split(described.features, '|'), states.features)
group by described.features, states.kind
