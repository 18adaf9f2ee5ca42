with checkpoints as (
    select * from {{ ref('stg_checkpoints') }}
),

files as (
    select
        model,
        step,
        unnest(weight_hashes) as fingerprint,
        len(weight_hashes) as shards,
        count(*) over (partition by model) as read_checkpoints
    from checkpoints
    where failure is null
),

fingerprints as (
    select
        model,
        step,
        fingerprint
    from files
    -- A shard that never changes is frozen, and no sign of a copy.
    qualify shards = 1 or count(*) over (partition by model, fingerprint) < read_checkpoints
    union all
    -- The same weights, saved in another format, show only in their results.
    select
        model,
        step,
        md5(string_agg(surprisal_bits || cosines::varchar, '' order by pair_id)) as fingerprint
    from {{ ref('stg_readings') }}
    group by model, step
),

copies as (
    select
        later.model,
        later.step,
        min(earlier.step) as original_step
    from fingerprints as later
    inner join fingerprints as earlier
        on
            later.model = earlier.model
            and later.fingerprint = earlier.fingerprint
            and later.step > earlier.step
    group by later.model, later.step
)

select
    checkpoints.model,
    checkpoints.step,
    checkpoints.name,
    checkpoints.identity,
    coalesce(checkpoints.index_name, settings.headline_index) as index_name,
    originals.name as copy_of,
    checkpoints.failure,
    checkpoints.failure is null and copies.step is null as is_analysed
from checkpoints
left join copies on checkpoints.model = copies.model and checkpoints.step = copies.step
left join checkpoints as originals on copies.model = originals.model and copies.original_step = originals.step
left join {{ ref('stg_settings') }} as settings on true
order by checkpoints.model, checkpoints.step
