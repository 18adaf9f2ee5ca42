select
    idioms.*,  -- noqa: AM04
    len(regexp_extract_all(idioms.idiom, '\S+')) as idiom_words,
    extras.* exclude (idiom)  -- noqa: RF02
from {{ ref('stg_idioms') }} as idioms
left join {{ ref('stg_idiom_extras') }} as extras on idioms.idiom = extras.idiom
order by idioms.idiom
