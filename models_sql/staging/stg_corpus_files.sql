select
    corpus,
    file,
    words,
    sentences
from {{ source('raw', 'corpus_files') }}
