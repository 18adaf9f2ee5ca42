"""A section is `<name>.py`, whose `context` queries the warehouse, and any text in `<name>.html`."""

from collections.abc import Callable

from idiometry.warehouse.analysis.results import Row
from idiometry.warehouse.database import Database
from idiometry.warehouse.report.sections import (
    acquisition,
    constructions,
    correlations,
    coverage,
    findings,
    idioms,
    learned,
    left_out,
    methods,
    norm_links,
    profile_models,
    profiles,
    provenance,
    ranking,
    scatter_plots,
    score_quality,
    searches,
    skipped,
    usage,
)

# Name, title and context function, in the order of the page.
SECTIONS: tuple[tuple[str, str, Callable[[Database], Row | None]], ...] = (
    ("findings", "Findings", findings.context),
    ("idioms", "Idioms", idioms.context),
    ("score_quality", "How far to trust the score", score_quality.context),
    ("correlations", "Correlations", correlations.context),
    ("scatter_plots", "Plots", scatter_plots.context),
    ("searches", "All configurations", searches.context),
    ("usage", "Usage and types", usage.context),
    ("ranking", "Data and examples", ranking.context),
    ("acquisition", "Learning in pretraining", acquisition.context),
    ("coverage", "Corpus coverage", coverage.context),
    ("constructions", "Constructions", constructions.context),
    ("profile_models", "Profiles and ratings", profile_models.context),
    ("profiles", "Variational profiles", profiles.context),
    ("predictions", "Predicted norms", learned.predictions),
    ("figurative", "Figurative uses", learned.figurative),
    ("norm_links", "Links to norms", norm_links.context),
    ("left_out", "Rows left out", left_out.context),
    ("skipped", "Not run", skipped.context),
    ("methods", "Methods", methods.context),
    ("provenance", "Provenance", provenance.context),
)
