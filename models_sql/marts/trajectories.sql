with layers as (
    select
        pair_id,
        model,
        step,
        surprisal_bits,
        unnest(range(len(cosines)))::integer as layer,
        unnest(cosines)::double as cosine
    from {{ ref('stg_readings') }}
)

select
    layers.pair_id,
    pairs.idiom,
    layers.model,
    layers.step,
    layers.layer,
    {{ finite('layers.cosine') }} as cosine,
    {{ finite('layers.surprisal_bits') }} as surprisal_bits
from layers
inner join {{ ref('stg_pairs') }} as pairs on layers.pair_id = pairs.pair_id
order by layers.model, layers.step, layers.pair_id, layers.layer
