with surprisals as (
    select
        readings.pair_id,
        readings.model,
        checkpoints.index_name,
        avg({{ finite('readings.surprisal_bits') }} order by readings.step) as mean_surprisal_bits
    from {{ ref('stg_readings') }} as readings
    inner join {{ ref('checkpoints') }} as checkpoints
        on readings.model = checkpoints.model and readings.step = checkpoints.step and checkpoints.is_analysed
    inner join {{ ref('int_analysed_pairs') }} as analysed on readings.pair_id = analysed.pair_id
    group by readings.pair_id, readings.model, checkpoints.index_name
)

select
    surprisals.pair_id,
    pairs.idiom,
    surprisals.model,
    ln(1 + case when surprisals.index_name is null then counted.frequency else indexed.count end)
        as log_frequency,
    surprisals.mean_surprisal_bits,
    scores.score as decomposability
from surprisals
cross join {{ ref('settings') }} as settings
inner join {{ ref('stg_pairs') }} as pairs on surprisals.pair_id = pairs.pair_id
left join {{ ref('ngram_frequencies') }} as indexed
    on surprisals.index_name = indexed.index_name and pairs.idiom = indexed.idiom
left join {{ ref('flexibility') }} as counted
    on settings.headline_corpus = counted.corpus and pairs.idiom = counted.idiom
left join {{ ref('int_sentence_scores') }} as scores
    on
        surprisals.pair_id = scores.pair_id
        and settings.headline_model = scores.model
        and settings.headline_method = scores.method
        and scores.is_headline
order by surprisals.model, surprisals.pair_id
