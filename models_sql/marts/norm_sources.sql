with sources as (
    select
        source,
        min(source_order) as source_order,
        count(distinct norm_idiom) as rated_idioms,
        coalesce(list(distinct role order by role) filter (where role is not null), []) as roles
    from {{ ref('stg_norms') }}
    group by source
)

select
    sources.source,
    sources.source_order,
    sources.roles,
    sources.rated_idioms,
    count(links.idiom) as linked_idioms
from sources
left join {{ ref('stg_norm_links') }} as links on sources.source = links.source
group by sources.source, sources.source_order, sources.roles, sources.rated_idioms
order by sources.source_order
