{# The columns identify a row: none is NULL, unless listed as nullable, and no two rows share them all. #}
{% test grain(model, columns, nullable=[]) %}

select {{ (columns + nullable) | join(', ') }}
from {{ model }}
group by all
having count(*) > 1 {% for column in columns %} or {{ column }} is null {% endfor %}

{% endtest %}
