with attested as (
    select
        corpus,
        idiom,
        construction,
        count(*) as uses
    from {{ ref('stg_occurrences') }}
    group by corpus, idiom, construction
)

select
    corpora.corpus,
    idioms.idiom,
    constructions.construction,
    coalesce(attested.uses, 0) as count,
    coalesce(attested.uses, 0) / sum(attested.uses) over (partition by corpora.corpus, idioms.idiom) as share
from {{ ref('corpora') }} as corpora
cross join {{ ref('stg_idioms') }} as idioms
cross join {{ ref('int_constructions') }} as constructions
left join attested
    on
        corpora.corpus = attested.corpus
        and idioms.idiom = attested.idiom
        and constructions.construction = attested.construction
order by corpora.corpus, idioms.idiom, constructions.construction_order
