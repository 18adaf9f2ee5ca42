select
    index_name,
    idiom,
    form,
    count,
    failure
from {{ source('raw', 'ngram_counts') }}
