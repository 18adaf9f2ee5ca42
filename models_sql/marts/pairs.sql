select
    pairs.*,  -- noqa: AM04
    extras.* exclude (pair_id)  -- noqa: RF02
from {{ ref('stg_pairs') }} as pairs
left join {{ ref('stg_pair_extras') }} as extras on pairs.pair_id = extras.pair_id
order by pairs.source_file, pairs.source_line, pairs.pair_id
