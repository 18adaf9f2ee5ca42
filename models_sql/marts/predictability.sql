select
    encodings.pair_id,
    pairs.idiom,
    encodings.model,
    encodings.method,
    {{ finite('encodings.log_prob') }} as log_prob
from {{ ref('stg_encodings') }} as encodings
left join {{ ref('stg_pairs') }} as pairs on encodings.pair_id = pairs.pair_id
order by all
