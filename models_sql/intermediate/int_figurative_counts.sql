with scored as (
    select
        corpus,
        idiom,
        construction,
        count(*) as uses,
        count(p_figurative) as scored_uses,
        sum(p_figurative order by p_figurative) as figurative_uses
    from {{ ref('occurrences') }}
    group by corpus, idiom, construction
)

select
    corpus,
    idiom,
    construction,
    -- Where only some uses are scored, they stand for the rest of their construction, or else of their idiom.
    uses * coalesce(
        figurative_uses / nullif(scored_uses, 0),
        sum(figurative_uses) over one_idiom / nullif(sum(scored_uses) over one_idiom, 0)
    ) as count
from scored
window one_idiom as (partition by corpus, idiom)
