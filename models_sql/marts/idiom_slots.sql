select
    slots.idiom,
    slots.slot,
    slots.label,
    slots.is_free,
    slots.is_argument and shapes.is_verbal as is_argument
from {{ ref('stg_idiom_slots') }} as slots
inner join {{ ref('stg_idiom_shapes') }} as shapes on slots.idiom = shapes.idiom
order by slots.idiom, slots.slot
