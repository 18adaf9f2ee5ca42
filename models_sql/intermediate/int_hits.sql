with keyed as (
    select
        *,
        -- The letter keeps a spreadsheet from reading the id as a number.
        'u' || left(sha256(concat_ws(chr(10), lower(idiom), sentence, match_start)), 14) as use_key
    from {{ ref('stg_occurrences') }}
)

select
    * exclude (use_key),  -- noqa: AM04
    use_key || coalesce(
        '-' || nullif(row_number() over (partition by corpus, use_key order by file, line, match_end), 1), ''
    ) as occurrence_id
from keyed
