with magnitudes as (
    select
        pair_id,
        idiom,
        model,
        method,
        layer,
        similarity,
        abs(delta) as magnitude
    from {{ ref('token_contributions') }}
)

select
    *,
    magnitude / nullif(sum(magnitude) over span, 0) as share,
    count(*) over span as tokens,
    row_number() over (span order by magnitude) as magnitude_rank
from magnitudes
window span as (partition by pair_id, model, method, layer, similarity)
