select
    idiom,
    construction,
    cql
from {{ ref('stg_cql_queries') }}
order by idiom, construction
