with attested as (
    select
        corpus,
        idiom,
        construction,
        count(*) as uses
    from {{ ref('occurrences') }}
    group by corpus, idiom, construction
    union all
    select
        corpus,
        idiom,
        construction,
        count as uses
    from {{ ref('stg_given_counts') }}
),

counted as (
    select
        corpora.corpus,
        idioms.idiom,
        constructions.construction,
        constructions.construction_order,
        case
            when attested.idiom is not null then attested.uses
            -- An idiom that a table of counts never mentions was not looked up.
            when corpora.is_searched or count(attested.idiom) over one_idiom > 0 then 0
        end as count
    from {{ ref('corpora') }} as corpora
    cross join {{ ref('stg_idioms') }} as idioms
    cross join {{ ref('int_constructions') }} as constructions
    left join attested
        on
            corpora.corpus = attested.corpus
            and idioms.idiom = attested.idiom
            and constructions.construction = attested.construction
    window one_idiom as (partition by corpora.corpus, idioms.idiom)
)

select
    corpus,
    idiom,
    construction,
    count,
    case
        when bool_and(count is not null) over one_idiom then count / nullif(sum(count) over one_idiom, 0)
    end as share
from counted
window one_idiom as (partition by corpus, idiom)
order by corpus, idiom, construction_order
