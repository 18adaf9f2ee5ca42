with depths as (
    select
        model,
        max(layer) as last_layer
    from {{ ref('stg_token_contributions') }}
    group by model
)

select
    depths.model,
    coalesce(settings.headline_layer, greatest(depths.last_layer - 1, 0)) as layer,
    settings.headline_similarity as similarity,
    settings.headline_aggregation as aggregation
from depths
cross join {{ ref('stg_settings') }} as settings
