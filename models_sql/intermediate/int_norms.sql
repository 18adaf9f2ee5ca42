select
    source,
    source_order,
    norm_idiom,
    measure,
    role,
    avg(value order by value) as value,
    nullif(count(participant), 0) as answers,
    var_samp(value order by value) as variance
from {{ ref('stg_norms') }}
where isfinite(value)
group by source, source_order, norm_idiom, measure, role
