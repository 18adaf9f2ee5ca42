select
    corpus,
    idiom,
    construction,
    count
from {{ source('raw', 'given_counts') }}
