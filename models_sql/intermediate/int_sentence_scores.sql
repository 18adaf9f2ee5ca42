select
    scores.pair_id,
    scores.idiom,
    scores.model,
    scores.method,
    scores.layer,
    scores.similarity,
    scores.aggregation,
    headline.model is not null as is_headline,
    scores.score,
    scores.normalised_score,
    lengths.span_tokens,
    lengths.sentence_tokens,
    lengths.length_difference
from {{ ref('decomposability') }} as scores
inner join {{ ref('int_analysed_pairs') }} as analysed on scores.pair_id = analysed.pair_id
left join {{ ref('token_counts') }} as lengths
    on
        scores.pair_id = lengths.pair_id
        and scores.model = lengths.model
        and scores.method = lengths.method
left join {{ ref('int_headline_layers') }} as headline
    on
        scores.model = headline.model
        and scores.layer = headline.layer
        and scores.similarity = headline.similarity
        and scores.aggregation = headline.aggregation
where scores.score is not null
