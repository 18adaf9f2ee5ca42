select
    corpus,
    count(*) as files,
    sum(sentences)::bigint as sentences,
    sum(words)::bigint as words
from {{ ref('stg_corpus_files') }}
group by corpus
order by corpus
