import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner

from idiometry import InputError
from idiometry.cli import main
from idiometry.warehouse.analysis.matching import select_sets


@pytest.fixture(scope="module")
def idioms():
    random = np.random.default_rng(0)
    trait = random.normal(size=300)
    confounds = {name: 0.6 * trait + random.normal(size=300) for name in ("a", "b")}
    kinds = np.where(trait + random.normal(size=300) > 0, "VP", "NP")
    return pl.DataFrame({"idiom": list(map(str, range(300))), "trait": trait, "kind": kinds, **confounds})


def test_sets_differ_in_one_measure_although_the_others_follow_it(idioms):
    sets, balance = select_sets(idioms, "trait", ["a", "b", "kind"], 20)
    assert sets["idiom"].n_unique() == 40
    means = sets.group_by("set", maintain_order=True).agg(pl.col("trait", "a", "b").mean())
    gaps = {name: means[name].diff()[1] / idioms[name].std() for name in ("trait", "a", "b")}
    assert gaps["trait"] > 1.3 and max(abs(gaps["a"]), abs(gaps["b"])) < 0.05
    assert balance["difference_in_sd"].to_list() == pytest.approx([*gaps.values(), 0, 0])


@pytest.mark.parametrize(
    ("contrast", "size", "cause"),
    [("trai", 20, "did you mean 'trait'"), ("kind", 20, "not a number"), ("trait", 101, "sets of 100")],
)
def test_refusals(idioms, contrast, size, cause):
    with pytest.raises(InputError, match=cause):
        select_sets(idioms, contrast, ["a"], size)


def test_the_command_takes_measures_of_the_norms(study):
    options = ["--contrast=parts", "--match=log_frequency", "--size=5", "--csv"]
    result = CliRunner().invoke(main, ["select", str(study), *options])
    assert pl.read_csv(result.stdout.encode())["set"].to_list() == ["low"] * 5 + ["high"] * 5
    assert "log_frequency" in result.stderr
