select
    source,
    idiom,
    norm_idiom,
    rule,
    count(*) over (partition by source, norm_idiom) as idioms_sharing_rating
from {{ ref('stg_norm_links') }}
order by source, idiom
