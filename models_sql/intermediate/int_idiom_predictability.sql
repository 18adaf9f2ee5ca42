select
    cloze.idiom,
    cloze.model,
    cloze.method,
    avg(cloze.log_prob order by cloze.log_prob) as log_prob
from {{ ref('predictability') }} as cloze
inner join {{ ref('int_analysed_pairs') }} as analysed on cloze.pair_id = analysed.pair_id
group by cloze.idiom, cloze.model, cloze.method
