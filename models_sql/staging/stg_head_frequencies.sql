select
    corpus,
    idiom,
    head_frequency
from {{ source('raw', 'head_frequencies') }}
