select
    contributions.pair_id,
    pairs.idiom,
    contributions.model,
    contributions.method,
    contributions.layer,
    contributions.similarity,
    contributions.position,
    contributions.token,
    {{ finite('contributions.delta') }} as delta
from {{ ref('stg_token_contributions') }} as contributions
left join {{ ref('stg_pairs') }} as pairs on contributions.pair_id = pairs.pair_id
order by all
