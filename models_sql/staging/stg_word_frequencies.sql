select
    corpus,
    form,
    count,
    tokens,
    types
from {{ source('raw', 'word_frequencies') }}
