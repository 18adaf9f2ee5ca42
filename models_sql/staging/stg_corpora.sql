select
    corpus,
    is_searched,
    words
from {{ source('raw', 'corpora') }}
