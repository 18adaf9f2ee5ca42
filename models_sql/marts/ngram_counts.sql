select
    index_name,
    idiom,
    form,
    count,
    failure
from {{ ref('stg_ngram_counts') }}
order by index_name, idiom, form
