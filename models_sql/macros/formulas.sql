{# Macros in this folder are plain Jinja, since warehouse/inline.py renders them without dbt. #}

{# What is undefined is NULL, never NaN or infinity. #}
{% macro finite(number) -%}
    case when isfinite({{ number }}) then {{ number }} end
{%- endmacro %}

{# Shannon entropy of a group's shares. Summing in order gives equal shares exactly equal entropies. #}
{% macro entropy_nats(share) -%}
    sum(case when {{ share }} > 0 then -{{ share }} * ln({{ share }}) end order by {{ share }})
{%- endmacro %}

{# Unlike `least` and `greatest`, this keeps a NULL. #}
{% macro clamped(number, low, high) -%}
    case when {{ number }} is not null then least(greatest({{ number }}, {{ low }}), {{ high }}) end
{%- endmacro %}

{# A text without its case, spacing and punctuation. #}
{% macro letters(text) -%}
    regexp_replace(lower({{ text }}), '[^\pL\pN]', '', 'g')
{%- endmacro %}
