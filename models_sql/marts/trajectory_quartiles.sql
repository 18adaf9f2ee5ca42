{% set predictors = {
    'frequency': 'log_frequency', 'surprisal': 'mean_surprisal_bits', 'decomposability': 'decomposability'
} %}

with quartiles as (
    {% for name, column in predictors.items() %}
        select
            pair_id,
            model,
            '{{ name }}' as predictor,
            -- Equal values share a quartile, as the many idioms that are never found must.
            least(1 + floor(4 * percent_rank() over (partition by model order by {{ column }})), 4)::integer
                as quartile
        from {{ ref('trajectory_predictors') }}
        where {{ column }} is not null
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    trajectories.model,
    quartiles.predictor,
    quartiles.quartile,
    trajectories.layer,
    trajectories.step,
    count(*) as sentences,
    favg(trajectories.cosine)::float as cosine
from {{ ref('trajectories') }} as trajectories
inner join quartiles on trajectories.pair_id = quartiles.pair_id and trajectories.model = quartiles.model
inner join {{ ref('checkpoints') }} as checkpoints
    on
        trajectories.model = checkpoints.model
        and trajectories.step = checkpoints.step
        and checkpoints.is_analysed
where trajectories.cosine is not null
group by trajectories.model, quartiles.predictor, quartiles.quartile, trajectories.layer, trajectories.step
order by trajectories.model, quartiles.predictor, quartiles.quartile, trajectories.layer, trajectories.step
