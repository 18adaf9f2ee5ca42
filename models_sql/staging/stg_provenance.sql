select
    category,
    name,
    property,
    value
from {{ source('raw', 'provenance') }}
