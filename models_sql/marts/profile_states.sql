select
    corpus,
    idiom,
    dimension,
    state,
    count(*) as count,
    count(*) / sum(count(*)) over (partition by corpus, idiom, dimension) as share
from {{ ref('occurrence_states') }}
group by corpus, idiom, dimension, state
order by corpus asc, idiom asc, dimension asc, count desc, state asc
