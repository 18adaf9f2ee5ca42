with uses as (
    select
        counts.*,  -- noqa: AM04
        case when constructions.counts_for_flexibility then counts.count end as classified_uses
    from {{ ref('int_figurative_counts') }} as counts
    inner join
        {{ ref('int_constructions') }} as constructions
        on counts.construction = constructions.construction
),

shares as (
    select
        *,
        classified_uses / nullif(sum(classified_uses) over (partition by corpus, idiom), 0) as share
    from uses
)

select
    corpus,
    idiom,
    sum(count order by count) as frequency,
    {{ entropy_nats('share') }} / ln(2) as entropy_bits
from shares
group by corpus, idiom
