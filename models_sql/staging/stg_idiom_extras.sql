-- The columns are the user's own, so they cannot be listed.
select * from {{ source('raw', 'idiom_extras') }}  -- noqa: AM04
