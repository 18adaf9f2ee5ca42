select
    corpus,
    idiom,
    word,
    ppmi,
    plmi
from {{ source('raw', 'constituent_similarities') }}
