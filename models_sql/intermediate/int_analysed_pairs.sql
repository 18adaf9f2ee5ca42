select pairs.pair_id
from {{ ref('stg_pairs') }} as pairs
left join {{ ref('stg_settings') }} as settings on true
where settings.headline_condition is null or pairs.condition = settings.headline_condition
