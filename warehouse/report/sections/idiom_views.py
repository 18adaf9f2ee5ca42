"""What the page shows when one idiom is opened."""

from collections import defaultdict

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report.sections.acquisition import SHOWN_LAYERS

SENTENCES_SHOWN, LINES_PER_CONSTRUCTION, STATES_SHOWN = 12, 5, 4
_CONTEXT = 90

PARTS = {
    "sentences": f"""
        with headline as (
            select
                headline_model as model, headline_method as method, headline_layer as layer,
                headline_similarity as similarity, headline_aggregation as aggregation
            from settings
        ),
        shaded as (
            select pair_id, list([token, round(delta, 5)::varchar] order by position) as tokens
            from token_contributions natural join headline
            group by pair_id
        )
        select
            idiom, left(sentence, span_start) as before, span,
            substr(sentence, span_start + length(span) + 1) as after,
            paraphrase, condition, round(score, 4) as score, tokens
        from staging.stg_pairs
        left join (select pair_id, score from decomposability natural join headline) using (pair_id)
        left join shaded using (pair_id)
        qualify row_number() over (partition by idiom order by source_line, pair_id) <= {SENTENCES_SHOWN}
        order by source_line, pair_id
    """,
    "constructions": """
        select idiom, construction, count
        from construction_counts
        join intermediate.int_constructions using (construction)
        join settings on corpus = headline_corpus
        where count > 0
        order by construction_order
    """,
    "profile": f"""
        select
            idiom, dimension, round(relative_entropy, 2) as entropy,
            string_agg(state || ' (' || count || ')', ' · ' order by count desc, state) as states
        from (
            from profile_states join settings on corpus = headline_corpus
            qualify row_number() over (partition by idiom, dimension order by count desc, state)
                <= {STATES_SHOWN}
        )
        join profile_entropies using (corpus, idiom, dimension)
        where relative_entropy is not null
        group by all
        order by dimension
    """,
    "lines": f"""
        select
            idiom, construction, parse_filename(file) || ':' || line as place,
            right(left(sentence, match_start), {_CONTEXT}) as before, matched_text as span,
            substr(sentence, match_end + 1, {_CONTEXT}) as after
        from occurrences
        join intermediate.int_constructions using (construction)
        join settings on corpus = headline_corpus
        qualify row_number() over (partition by idiom, construction order by occurrence_id)
            <= {LINES_PER_CONSTRUCTION}
        order by construction_order, occurrence_id
    """,
    "curves": f"""
        select idiom, model, list([step, round(cosine, 4)] order by step) as points
        from (
            select idiom, model, step, avg(cosine) as cosine
            from trajectories
            join ({SHOWN_LAYERS}) using (model, layer)
            join checkpoints using (model, step)
            semi join trajectory_predictors using (pair_id)
            where is_analysed and cosine is not null
            group by all
        )
        group by all
        order by model
    """,
}


def views(database: Database) -> list[list[object]]:
    """Each idiom with its parts.

    A list, since an idiom may be spelled like a property of JavaScript's objects.
    """
    found: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for part, query in PARTS.items():
        for row in fetch(database, query).to_dicts():
            found[row.pop("idiom")][part].append(row)
    return [[idiom, parts] for idiom, parts in sorted(found.items())]
