{% set dimensions = [
    'lexical', 'morphological', 'verbal_morphological', 'articles', 'modifiers', 'verbal_modifiers', 'order'
] %}

with entropies as (
    select
        {% for dimension in dimensions %}
            any_value(relative_entropy) filter (where dimension = '{{ dimension }}')
                as {{ dimension }}_entropy,
        {% endfor %}
        corpus,
        idiom
    from {{ ref('profile_entropies') }}
    group by corpus, idiom
),

similarities as (
    select
        corpus,
        idiom,
        avg(ppmi_similarity order by word) as ppmi_similarity,
        avg(plmi_similarity order by word) as plmi_similarity
    from {{ ref('constituent_similarities') }}
    group by corpus, idiom
),

free as (
    select distinct idiom from {{ ref('idiom_slots') }}
    where is_free
)

select
    counts.corpus,
    counts.idiom,
    counts.frequency,
    {% for dimension in dimensions %}
        entropies.{{ dimension }}_entropy,
    {% endfor %}
    similarities.ppmi_similarity,
    similarities.plmi_similarity,
    counts.log_frequency,
    -- In raw text the head's frequency is an estimate, which must not fall below the idiom's.
    counts.log_frequency - ln({{ clamped('heads.head_frequency', 'counts.frequency', '1e300') }})
        as log_relative_frequency,
    shapes.fixed_arguments,
    heads.head_frequency,
    shapes.is_verbal,
    free.idiom is not null as has_free_slot,
    coalesce(counts.frequency >= settings.min_profile_frequency, false) as meets_threshold
from {{ ref('flexibility') }} as counts
inner join {{ ref('corpora') }} as corpora on counts.corpus = corpora.corpus and corpora.is_searched
left join entropies on counts.corpus = entropies.corpus and counts.idiom = entropies.idiom
left join similarities on counts.corpus = similarities.corpus and counts.idiom = similarities.idiom
left join
    {{ ref('stg_head_frequencies') }} as heads
    on counts.corpus = heads.corpus and counts.idiom = heads.idiom
left join {{ ref('stg_idiom_shapes') }} as shapes on counts.idiom = shapes.idiom
left join free on counts.idiom = free.idiom
left join {{ ref('stg_settings') }} as settings on true
order by counts.corpus, counts.idiom
