"""The corrected search over 1,920 configurations, against a plain loop that corrects nothing."""

import numpy as np
from scipy.stats import spearmanr

from benchmarks.measuring import seconds, show
from idiometry.warehouse.analysis.search_statistics import Search

IDIOMS, CONFIGURATIONS, MODELS = 381, 1920, 6


def main() -> None:
    random = np.random.default_rng(0)
    scores, target = random.normal(size=(IDIOMS, CONFIGURATIONS)), random.normal(size=IDIOMS)
    lengths = [random.integers(30, size=(IDIOMS, 3)).astype(float) for _ in range(MODELS)]

    def ours(controls: list[np.ndarray] | None) -> object:
        search = Search(target, scores, controls)
        return search.p_values(), search.intervals(), search.adjusted_p_values(0), search.cross_validated(0)

    plain = seconds(lambda: [spearmanr(column, target) for column in scores.T], repeats=3)
    show("one pass of scipy.stats.spearmanr, s", plain)
    for name, controls in (("plain", None), ("partial", lengths * (CONFIGURATIONS // MODELS))):
        time = seconds(lambda controls=controls: ours(controls), repeats=3)
        show(f"{name} search with 10,000 permutations and cross-validation, s", time)
        show("  in passes", time / plain, at_most=5)


if __name__ == "__main__":
    main()
