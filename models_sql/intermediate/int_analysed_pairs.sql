select pairs.pair_id
from {{ ref('stg_pairs') }} as pairs
left join {{ ref('stg_settings') }} as settings on true
where pairs.condition is not distinct from settings.headline_condition
