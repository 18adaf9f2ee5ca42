"""The data behind the score: the paper's Table 7, its ranking of idioms and its worked examples."""

import polars as pl

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report.exhibits import INK, Chart, Table, quantity, tooltip

DATA = """
select 'Pairs' as "Data", count(*) as "Rows", count(distinct idiom) as "Idioms" from pairs
union all
select 'Pairs whose paraphrase also differs outside the span', count(*), count(distinct idiom)
from pairs where differs_outside_span
union all
(
    select 'Pairs of idioms rated in “' || source || '”', count(*), count(distinct norm_idiom)
    from staging.stg_pairs join norm_links using (idiom) group by source order by source
)
"""
RANKED = """
select row_number() over (order by decomposability, idiom) as rank, idiom, decomposability as score
from idiom_measures
where decomposability is not null
order by rank
"""
EXAMPLES = """
with scored as (
    select scores.* from intermediate.int_sentence_scores as scores, settings
    where is_headline and model = headline_model and method = headline_method
    qualify row_number() over (order by score, pair_id) = 1
        or row_number() over (order by score desc, pair_id) = 1
)
select
    sentence as "Sentence", paraphrase as "Paraphrase",
    string_agg(printf('%s %.4f', token, abs(delta)), ', ' order by position) as "Contributions",
    score as "Score"
from scored
join token_contributions using (pair_id, model, method, layer, similarity)
join staging.stg_pairs using (pair_id)
group by sentence, paraphrase, score
order by score desc
"""


def context(database: Database) -> Row | None:
    if (ranked := fetch(database, RANKED)).is_empty():
        return None
    caption = "The sentences with the highest and the lowest score, and what masking each token changes."
    return {
        "exhibits": [
            Table("data", "Table 7. The data", "", fetch(database, DATA)),
            _ranking(ranked),
            Table(
                "worked-examples",
                "Appendix A.1. Worked examples",
                caption,
                fetch(database, EXAMPLES),
                {"Score": 4},
            ),
        ]
    }


def _ranking(ranked: pl.DataFrame) -> Chart:
    place = {"x": quantity("rank", "Rank"), "y": quantity("score", "Decomposability score", zero=True)}
    points = {"mark": {"type": "circle", "size": 22}, "encoding": place | {"tooltip": tooltip(ranked)}}
    names = [
        {
            "transform": [{"filter": f"datum.rank == {rank}"}],
            "mark": {"type": "text", "color": INK, "align": align, "dx": dx, "dy": dy},
            "encoding": place | {"text": {"field": "idiom"}},
        }
        for rank, align, dx, dy in ((1, "left", 8, 4), (len(ranked), "right", -8, 0))
    ]
    view = {"width": 640, "height": 240, "layer": [points, *names]}
    return Chart(
        "ranking",
        "Figure 1. Idioms by decomposability",
        "Rest the pointer on a point to see its idiom.",
        ranked,
        view,
    )
