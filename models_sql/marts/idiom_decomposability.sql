select
    idiom,
    model,
    method,
    layer,
    similarity,
    aggregation,
    is_headline,
    count(*) as sentences,
    avg(score order by score) as score,
    avg(span_tokens) as span_tokens,
    avg(sentence_tokens) as sentence_tokens,
    avg(length_difference) as length_difference
from {{ ref('int_sentence_scores') }}
group by idiom, model, method, layer, similarity, aggregation, is_headline
order by all
