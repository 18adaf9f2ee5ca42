"""What was learned from the user's labels: predicted norms, and figurative uses."""

from idiometry.warehouse.analysis.figurative_accuracy import TENTHS
from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database, fetch
from idiometry.warehouse.report.exhibits import GREY, Chart, Table, quantity, tooltip

ACCURACY = """
select
    replace(measure, '_', ' ') as "Measure", source as "Learned from", n, spearman as "ρ",
    printf('%.2f to %.2f', ci_low, ci_high) as "95% interval", mean_error as "Mean error",
    coverage as "Covered"
from prediction_accuracy
"""
PREDICTED = """
select
    idiom as "Idiom", replace(measure, '_', ' ') as "Measure",
    value as "Predicted", low as "Low", high as "High"
from predicted_norms
order by lower(idiom), measure
"""
FIGURATIVE = """
select
    corpus as "Corpus", idiom as "Idiom", frequency as "Uses", figurative_frequency as "Figurative uses",
    entropy_bits as "Flexibility", figurative_entropy_bits as "Of figurative uses"
from flexibility
where frequency > 0 and figurative_frequency is not null
order by corpus, frequency desc, idiom
"""


def predictions(database: Database) -> Row | None:
    if (accuracy := fetch(database, ACCURACY)).is_empty():
        return None
    caption = (
        "In ten-fold cross-validation, with near-duplicate idioms in one fold. "
        "“Covered” is the share of ratings within their 90% interval."
    )
    tables = [
        Table("prediction-accuracy", "How well ratings are predicted", caption, accuracy),
        Table(
            "predicted-norms",
            "Predictions for unrated idioms",
            "With 90% intervals. No person gave these values, and no analysis uses them.",
            fetch(database, PREDICTED),
        ),
    ]
    return {"exhibits": [table for table in tables if len(table.rows)]}


def figurative(database: Database) -> Row | None:
    if (accuracy := fetch(database, "from figurative_accuracy")).is_empty():
        return None
    tenths = fetch(database, TENTHS)
    place = {
        "x": quantity("predicted", "Predicted probability", zero=True),
        "y": quantity("labelled", "Share labelled figurative", zero=True),
    }
    ideal = {
        "mark": {"type": "line", "color": GREY},
        "encoding": place | {"y": place["y"] | {"field": "predicted"}},
    }
    observed = {"mark": {"type": "circle", "size": 70}, "encoding": place | {"tooltip": tooltip(tenths)}}
    view = {"width": 260, "height": 240, "layer": [ideal, observed]}
    counts = Table(
        "figurative-uses",
        "All uses and figurative ones",
        "Flexibility is uncorrected entropy, in bits.",
        fetch(database, FIGURATIVE),
        {"Figurative uses": 1},
    )
    chart = Chart(
        "calibration", "Calibration", "On the grey line, a probability means what it says.", tenths, view
    )
    return {"accuracy": accuracy.row(0, named=True), "exhibits": [chart, *[counts] * bool(len(counts.rows))]}
