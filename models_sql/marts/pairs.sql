select  -- noqa: AM04
    pairs.*,
    extras.* exclude (pair_id)
from {{ ref('stg_pairs') }} as pairs
left join {{ ref('stg_pair_extras') }} as extras on pairs.pair_id = extras.pair_id
order by pairs.source_file, pairs.source_line, pairs.pair_id
