select
    idiom,
    construction,
    cql
from {{ source('raw', 'cql_queries') }}
