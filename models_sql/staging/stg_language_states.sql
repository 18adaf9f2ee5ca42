select
    kind,
    state_order,
    features
from {{ source('raw', 'language_states') }}
