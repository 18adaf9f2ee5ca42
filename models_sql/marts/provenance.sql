{% set recorded_settings = [
    'language', 'headline_model', 'headline_method', 'headline_layer', 'headline_similarity',
    'headline_aggregation', 'headline_corpus', 'min_frequency', 'min_profile_frequency', 'seed'
] %}

select
    category,
    name,
    property,
    value
from {{ ref('stg_provenance') }}
{% for setting in recorded_settings %}
    union distinct
    select
        'settings' as category,
        'study' as name,
        '{{ setting }}' as property,
        {{ setting }}::varchar as value
    from {{ ref('settings') }}
    where {{ setting }} is not null
{% endfor %}
order by all
