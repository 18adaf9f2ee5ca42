{% set roles = [
    'decomposability', 'familiarity', 'meaningfulness', 'literal_plausibility',
    'predictability', 'flexibility'
] %}

with settings as (
    select * from {{ ref('settings') }}
),

scored as (
    select
        scores.idiom,
        scores.sentences,
        scores.score
    from {{ ref('idiom_decomposability') }} as scores
    inner join settings on scores.model = settings.headline_model and scores.method = settings.headline_method
    where scores.is_headline
),

adjusted as (
    select
        scores.idiom,
        avg(scores.adjusted_score order by scores.adjusted_score) as score
    from {{ source('analysis', 'length_adjusted_scores') }} as scores
    inner join settings on scores.model = settings.headline_model and scores.method = settings.headline_method
    group by scores.idiom
),

predicted as (
    select
        cloze.idiom,
        cloze.log_prob
    from {{ ref('int_idiom_predictability') }} as cloze
    inner join settings on cloze.model = settings.headline_model and cloze.method = settings.headline_method
),

counted as (
    select flexibility.*
    from {{ ref('flexibility') }} as flexibility
    inner join settings on flexibility.corpus = settings.headline_corpus
),

-- Sources rate on different scales, so one source serves a role for all idioms.
first_source_ratings as (
    select * from {{ ref('int_role_values') }}
    qualify source_order = min(source_order) over (partition by role)
),

rated as (
    select
        {% for role in roles %}
            any_value(value) filter (where role = '{{ role }}') as human_{{ role }},
        {% endfor %}
        idiom
    from first_source_ratings
    group by idiom
),

estimated as (
    select
        {% for role in roles %}
            arg_min(value, measure) filter (where role = '{{ role }}') as predicted_{{ role }},
        {% endfor %}
        idiom
    from {{ source('analysis', 'predicted_norms') }}
    group by idiom
)

select
    idioms.idiom,
    idioms.idiom_type,
    coalesce(scored.sentences, 0) as scored_sentences,
    scored.score as decomposability,
    adjusted.score as adjusted_decomposability,
    predicted.log_prob as predictability,
    counted.frequency,
    counted.per_million,
    counted.entropy_bits,
    counted.corrected_entropy_bits,
    counted.relative_entropy,
    counted.meets_threshold,
    counted.figurative_frequency,
    counted.figurative_entropy_bits,
    indexed.count as ngram_frequency,
    profiles.lexical_entropy,
    profiles.morphological_entropy,
    profiles.verbal_morphological_entropy,
    profiles.articles_entropy,
    profiles.modifiers_entropy,
    profiles.verbal_modifiers_entropy,
    profiles.order_entropy,
    profiles.ppmi_similarity,
    profiles.plmi_similarity,
    {% for role in roles %}
        rated.human_{{ role }},
    {% endfor %}
    {% for role in roles %}
        estimated.predicted_{{ role }}{% if not loop.last %},{% endif %}
    {% endfor %}
from {{ ref('stg_idioms') }} as idioms
left join scored on idioms.idiom = scored.idiom
left join adjusted on idioms.idiom = adjusted.idiom
left join predicted on idioms.idiom = predicted.idiom
left join counted on idioms.idiom = counted.idiom
left join rated on idioms.idiom = rated.idiom
left join estimated on idioms.idiom = estimated.idiom
left join settings on true
left join {{ ref('variational_profiles') }} as profiles
    on idioms.idiom = profiles.idiom and settings.headline_corpus = profiles.corpus
left join {{ ref('ngram_frequencies') }} as indexed
    on idioms.idiom = indexed.idiom and settings.headline_index = indexed.index_name
order by idioms.idiom
