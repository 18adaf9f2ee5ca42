with uses as (
    select
        counts.corpus,
        counts.idiom,
        counts.count as all_uses,
        case when constructions.counts_for_flexibility then counts.count end as classified_uses
    from {{ ref('construction_counts') }} as counts
    inner join {{ ref('int_constructions') }} as constructions
        on counts.construction = constructions.construction
),

shares as (
    select
        *,
        classified_uses / nullif(sum(classified_uses) over (partition by corpus, idiom), 0) as share
    from uses
),

entropies as (
    select
        corpus,
        idiom,
        sum(all_uses)::bigint as frequency,
        sum(classified_uses)::bigint as classified_uses,
        count(classified_uses) as possible_constructions,
        count(*) filter (where share > 0) as attested_constructions,
        {{ entropy_nats('share') }} / ln(2) as entropy_bits
    from shares
    group by corpus, idiom
)

select
    entropies.corpus,
    entropies.idiom,
    entropies.frequency,
    1e6 * entropies.frequency / nullif(corpora.words, 0) as per_million,
    ln(nullif(entropies.frequency, 0)) as log_frequency,
    entropies.classified_uses,
    entropies.attested_constructions,
    entropies.entropy_bits,
    entropies.entropy_bits
    + (entropies.attested_constructions - 1) / (2 * entropies.classified_uses * ln(2))
        as corrected_entropy_bits,
    entropies.entropy_bits / log2(entropies.possible_constructions) as relative_entropy,
    entropies.classified_uses > 0 and entropies.frequency >= settings.min_frequency as meets_threshold
from entropies
inner join {{ ref('corpora') }} as corpora on entropies.corpus = corpora.corpus
left join {{ ref('stg_settings') }} as settings on true
order by entropies.corpus, entropies.idiom
