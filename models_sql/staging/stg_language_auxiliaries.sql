select
    lemma,
    meaning
from {{ source('raw', 'language_auxiliaries') }}
