select
    corpus,
    idiom,
    word,
    {{ finite('ppmi') }} as ppmi_similarity,
    {{ finite('plmi') }} as plmi_similarity
from {{ ref('stg_constituent_similarities') }}
order by corpus, idiom, word
