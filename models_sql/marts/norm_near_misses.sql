select
    source,
    idiom,
    norm_idiom,
    similarity,
    row_number() over (partition by source, idiom order by similarity desc, norm_idiom asc) as closeness_rank
from {{ ref('stg_norm_near_misses') }}
order by source, idiom, closeness_rank
