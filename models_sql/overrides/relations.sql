{# DuckDB names a database after its file. Views that left that name in would break in a renamed copy. #}

{% macro ref(model_name) %}
    {{ return(builtins.ref(model_name).include(database=false)) }}
{% endmacro %}

{% macro source(source_name, table_name) %}
    {{ return(builtins.source(source_name, table_name).include(database=false)) }}
{% endmacro %}

{# `staging`, where dbt would write `main_staging`. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}
