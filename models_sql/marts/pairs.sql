select
    pairs.* exclude (condition),  -- noqa: AM04,RF02
    not(
        starts_with(
            {{ letters('pairs.paraphrase') }}, {{ letters('left(pairs.sentence, pairs.span_start)') }}
        )
        and ends_with(
            {{ letters('pairs.paraphrase') }},
            {{ letters('substr(pairs.sentence, pairs.span_start + length(pairs.span) + 1)') }}
        )
    ) as differs_outside_span,
    extras.* exclude (pair_id)  -- noqa: RF02
from {{ ref('stg_pairs') }} as pairs
left join {{ ref('stg_pair_extras') }} as extras on pairs.pair_id = extras.pair_id
order by pairs.source_file, pairs.source_line, pairs.pair_id
