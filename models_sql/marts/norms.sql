select
    norms.source,
    links.idiom,
    norms.measure,
    norms.value,
    norms.role,
    norms.norm_idiom,
    norms.source_order,
    norms.answers
from {{ ref('int_norms') }} as norms
inner join {{ ref('stg_norm_links') }} as links
    on norms.source = links.source and norms.norm_idiom = links.norm_idiom
order by norms.source_order, links.idiom, norms.measure
