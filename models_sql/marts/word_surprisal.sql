select
    words.pair_id,
    pairs.idiom,
    words.model,
    row_number() over (partition by words.pair_id, words.model order by words.word_start) as word_number,
    words.word,
    words.word_start,
    words.word_start < pairs.span_start + length(pairs.span)
    and words.word_start + length(words.word) > pairs.span_start as is_in_span,
    {{ finite('words.surprisal_bits') }} as surprisal_bits,
    length({{ letters('words.word') }}) as word_length,
    log10(1e9 * (counts.count + 1) / nullif(counts.tokens + counts.types, 0)) as zipf
from {{ ref('stg_word_surprisals') }} as words
inner join {{ ref('stg_pairs') }} as pairs on words.pair_id = pairs.pair_id
left join {{ ref('stg_settings') }} as settings on true
left join {{ ref('stg_word_frequencies') }} as counts
    on settings.headline_corpus = counts.corpus and words.form = counts.form
order by words.model, pairs.source_file, pairs.source_line, words.pair_id, words.word_start
