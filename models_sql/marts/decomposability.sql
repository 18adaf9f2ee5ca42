{% set aggregations = ['sum', 'mean', 'max', 'gini', 'entropy'] %}
{% set most = {'gini': '1 - 1 / several_tokens', 'entropy': 'ln(several_tokens)'} %}

with spans as (
    select
        pair_id,
        idiom,
        model,
        method,
        layer,
        similarity,
        nullif(count(*), 1) as several_tokens,
        count(magnitude) = count(*) as is_complete,
        sum(magnitude order by magnitude) as sum_score,
        avg(magnitude order by magnitude) as mean_score,
        max(magnitude) as max_score,
        case method
            -- (k - 1) / k minus the Gini coefficient, which is the sum of (2 rank - k - 1) share / k.
            when 'published' then sum(2 * (tokens - magnitude_rank) * share / tokens order by share)
            else 1 - sum(share * share order by share)
        end as gini_score,
        {{ entropy_nats('share') }} as entropy_score
    from {{ ref('int_token_shares') }}
    group by pair_id, idiom, model, method, layer, similarity
)

{% for aggregation in aggregations %}
    select
        pair_id,
        idiom,
        model,
        method,
        layer,
        similarity,
        '{{ aggregation }}' as aggregation,
        case when is_complete then {{ aggregation }}_score end as score,
        score / ({{ most.get(aggregation, 1) }}) as normalised_score
    from spans
    {% if not loop.last %}union all{% endif %}
{% endfor %}
order by all
