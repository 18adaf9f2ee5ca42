-- The columns are the user's own, so they cannot be listed.
select * from {{ source('raw', 'pair_extras') }}  -- noqa: AM04
