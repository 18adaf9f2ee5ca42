select
    source,
    source_order,
    idiom,
    norm_idiom,
    role,
    value
from {{ ref('norms') }}
where role is not null
-- Should a source give one role to two measures, the same one serves every idiom.
qualify measure = min(measure) over (partition by source, role)
