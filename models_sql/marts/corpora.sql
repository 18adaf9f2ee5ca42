select
    corpora.corpus,
    corpora.is_searched,
    count(files.file) as files,
    sum(files.sentences)::bigint as sentences,
    coalesce(sum(files.words)::bigint, corpora.words) as words
from {{ ref('stg_corpora') }} as corpora
left join {{ ref('stg_corpus_files') }} as files on corpora.corpus = files.corpus
group by corpora.corpus, corpora.is_searched, corpora.words
order by corpora.corpus
