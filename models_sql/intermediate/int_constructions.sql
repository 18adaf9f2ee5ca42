select
    constructions.construction,
    constructions.construction_order,
    constructions.construction != 'other' as counts_for_flexibility
from (
    values
        ('base', 1),
        ('adverb_insertion', 2),
        ('adjective_insertion', 3),
        ('passive', 4),
        ('nominalization', 5),
        ('other', 6)
) as constructions (construction, construction_order)
