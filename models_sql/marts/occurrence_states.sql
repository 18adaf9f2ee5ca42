{% set slot_dimensions = {'morphological': 'inflection', 'articles': 'article', 'modifiers': 'modifier'} %}
{% set verb_dimensions = {'verbal_morphological': 'inflection', 'verbal_modifiers': 'modifier'} %}

with slot_values as (
    select * from {{ ref('int_slot_values') }}
),

verb_values as (
    select * from {{ ref('int_verb_values') }}
),

constituents as (
    select
        corpus,
        idiom,
        occurrence_id,
        label,
        distance
    from slot_values
    where is_argument
    union all
    select
        corpus,
        idiom,
        occurrence_id,
        'VERB' as label,
        0 as distance
    from verb_values
)

{% for dimension, value in slot_dimensions.items() %}
    select
        corpus,
        idiom,
        occurrence_id,
        '{{ dimension }}' as dimension,
        string_agg(label || ': ' || {{ value }}, '; ' order by slot) as state
    from slot_values
    group by corpus, idiom, occurrence_id
    union all
{% endfor %}
{% for dimension, value in verb_dimensions.items() %}
    select
        corpus,
        idiom,
        occurrence_id,
        '{{ dimension }}' as dimension,
        {{ value }} as state
    from verb_values
    union all
{% endfor %}
-- A use with an empty slot has no filler and no order.
select
    corpus,
    idiom,
    occurrence_id,
    'lexical' as dimension,
    string_agg(label || ': ' || lemma, '; ' order by slot) as state
from slot_values
where is_free
group by corpus, idiom, occurrence_id
having count(lemma) = count(*)
union all
select
    corpus,
    idiom,
    occurrence_id,
    'order' as dimension,
    string_agg(label, ' ' order by distance) as state
from constituents
group by corpus, idiom, occurrence_id
having count(distance) = count(*) and count(*) > 1
order by all
