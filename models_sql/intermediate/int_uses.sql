select
    hits.* replace (  -- noqa: AM04
        coalesce(corrections.construction, hits.construction) as construction,
        case when coalesce(corrections.construction, 'other') = 'other' then hits.variant end as variant
    )
from {{ ref('int_hits') }} as hits
left join {{ ref('stg_corrections') }} as corrections
    on hits.corpus = corrections.corpus and hits.occurrence_id = corrections.occurrence_id
where corrections.construction is distinct from 'reject'
