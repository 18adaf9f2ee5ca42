with counts as (
    select
        corpus,
        idiom,
        construction,
        -- One missing count leaves the idiom without a total.
        case when bool_and(count is not null) over (partition by corpus, idiom) then count end as count
    from {{ ref('construction_counts') }}
),

uses as (
    select
        counts.corpus,
        counts.idiom,
        counts.count as all_uses,
        case when constructions.counts_for_flexibility then counts.count end as classified_uses
    from counts
    inner join {{ ref('int_constructions') }} as constructions
        on counts.construction = constructions.construction
),

shares as (
    select
        *,
        classified_uses / nullif(sum(classified_uses) over one_idiom, 0) as share,
        -- With half a use added to each, an idiom seen in one construction does not look certain.
        (classified_uses + 0.5) / sum(classified_uses + 0.5) over one_idiom as smoothed
    from uses
    window one_idiom as (partition by corpus, idiom)
),

entropies as (
    select
        corpus,
        idiom,
        sum(all_uses)::bigint as frequency,
        sum(classified_uses)::bigint as classified_uses,
        log2(nullif(count(classified_uses), 0)) as most_bits,
        count(case when share > 0 then 1 end) as attested_constructions,
        {{ entropy_nats('share') }} / ln(2) as entropy_bits,
        sum(smoothed * log2(smoothed) ^ 2 order by smoothed)
        - ({{ entropy_nats('smoothed') }} / ln(2)) ^ 2 as surprisal_variance
    from shares
    group by corpus, idiom
),

corrected as (
    select
        *,
        entropy_bits + (attested_constructions - 1) / (2 * classified_uses * ln(2)) as corrected_entropy_bits,
        1.96 * sqrt(
            greatest(surprisal_variance, 0) / nullif(classified_uses, 0)
            + (2 ^ most_bits - 1) / (2 * nullif(classified_uses * ln(2), 0) ^ 2)
        ) as margin
    from entropies
)

select
    corrected.corpus,
    corrected.idiom,
    corrected.frequency,
    1e6 * corrected.frequency / nullif(corpora.words, 0) as per_million,
    ln(nullif(corrected.frequency, 0)) as log_frequency,
    corrected.classified_uses,
    case when corrected.frequency is not null then corrected.attested_constructions end
        as attested_constructions,
    corrected.entropy_bits,
    corrected.corrected_entropy_bits,
    {{ clamped('corrected.corrected_entropy_bits - corrected.margin', 0, 'corrected.most_bits') }}
        as entropy_low_bits,
    {{ clamped('corrected.corrected_entropy_bits + corrected.margin', 0, 'corrected.most_bits') }}
        as entropy_high_bits,
    corrected.entropy_bits / corrected.most_bits as relative_entropy,
    coalesce(corrected.classified_uses > 0 and corrected.frequency >= settings.min_frequency, false)
        as meets_threshold,
    case
        when corrected.frequency > 0 then figurative.frequency
        when corpora.is_searched and exists (select 1 from {{ ref('figurative_validation') }}) then 0
    end as figurative_frequency,
    figurative.entropy_bits as figurative_entropy_bits
from corrected
inner join {{ ref('corpora') }} as corpora on corrected.corpus = corpora.corpus
left join {{ ref('int_figurative_flexibility') }} as figurative
    on corrected.corpus = figurative.corpus and corrected.idiom = figurative.idiom
left join {{ ref('stg_settings') }} as settings on true
order by corrected.corpus, corrected.idiom
