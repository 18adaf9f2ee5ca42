select
    counts.index_name,
    counts.idiom,
    -- A sum over some of the forms would pass for a low frequency.
    case when bool_and(counts.count is not null) then sum(counts.count)::bigint end as count,
    count(*) as forms,
    count(*) - count(counts.count) as missing_forms
from {{ ref('ngram_counts') }} as counts
group by counts.index_name, counts.idiom
order by counts.index_name, counts.idiom
