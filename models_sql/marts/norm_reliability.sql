with deviations as (
    select
        *,
        value - sum(answers * value) over one_measure / sum(answers) over one_measure as deviation
    from {{ ref('int_norms') }}
    where answers is not null
    window one_measure as (partition by source, measure)
),

participants as (
    select
        source,
        measure,
        count(distinct participant) as participants
    from {{ ref('stg_norms') }}
    group by source, measure
)

select
    deviations.source,
    deviations.measure,
    participants.participants,
    count(*) as idioms,
    avg(deviations.answers) as answers_per_idiom,
    {{ finite(
        '1 - (sum((deviations.answers - 1) * deviations.variance) / sum(deviations.answers - 1))
        / (sum(deviations.answers * deviations.deviation ^ 2) / (count(*) - 1))'
    ) }} as reliability
from deviations
inner join
    participants
    on deviations.source = participants.source and deviations.measure = participants.measure
group by deviations.source, deviations.measure, participants.participants
order by deviations.source, deviations.measure
