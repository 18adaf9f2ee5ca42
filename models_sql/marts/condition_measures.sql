select
    pairs.idiom,
    pairs.condition,
    count(*) as sentences,
    avg(scores.score order by scores.score) as decomposability,
    avg(cloze.log_prob order by cloze.log_prob) as predictability
from {{ ref('stg_pairs') }} as pairs
cross join {{ ref('settings') }} as settings
left join {{ ref('predictability') }} as cloze
    on
        pairs.pair_id = cloze.pair_id
        and settings.headline_model = cloze.model
        and settings.headline_method = cloze.method
left join {{ ref('decomposability') }} as scores
    on
        cloze.pair_id = scores.pair_id
        and cloze.model = scores.model
        and cloze.method = scores.method
        and settings.headline_layer = scores.layer
        and settings.headline_similarity = scores.similarity
        and settings.headline_aggregation = scores.aggregation
where pairs.condition is not null
group by pairs.idiom, pairs.condition
order by pairs.idiom, pairs.condition
