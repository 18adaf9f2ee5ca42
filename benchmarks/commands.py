"""Every command as a new process, and every Python call once warm. On the starter study, or the one given."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import idiometry
from benchmarks.measuring import seconds, show
from idiometry.scoring import DEFAULT_MODEL
from idiometry.studies import TEMPLATES

TABLES = "import duckdb, polars"
MODEL = f"""
from transformers import AutoModelForMaskedLM, AutoTokenizer
for loader in (AutoTokenizer, AutoModelForMaskedLM):
    loader.from_pretrained("{DEFAULT_MODEL}", local_files_only=True)
"""
FLOW = "from prefect import flow; flow(lambda: None)()"
SCORED = ("He spilled the beans.", "spilled the beans", "told the secret")
CORPUS = TEMPLATES / "starter/corpus.conllu"


def process(*arguments: object, repeats: int = 3) -> float:
    command = [sys.executable, *map(str, arguments)]
    return seconds(partial(subprocess.run, command, check=True, capture_output=True), repeats)


def main(study: Path) -> None:
    if not study.exists():
        idiometry.init(study)
        show("run, the first time", process("-m", "idiometry", "run", study, repeats=1))
    tables, model, flow = (process("-c", code) for code in (TABLES, MODEL, FLOW))
    jobs = {
        "--help": ((), None, tables, 2),
        "sql": (
            (study, "from idiom_measures"),
            partial(idiometry.sql, study, "from idiom_measures"),
            tables,
            2,
        ),
        "score": (
            (SCORED[0], "--span", SCORED[1], "--gloss", SCORED[2]),
            partial(idiometry.score, *SCORED),
            model,
            1.2,
        ),
        "run": ((study,), partial(idiometry.run, study), flow, 1.5),
        "find": (
            ("spill the beans", "--corpus", CORPUS),
            partial(idiometry.find, "spill the beans", CORPUS),
            0,
            0,
        ),
        "select": (
            (study, "--contrast=decomposability", "--match=log_frequency", "--size=5"),
            partial(idiometry.select, study, "decomposability", "log_frequency", size=5),
            0,
            0,
        ),
        **{
            name: ((study,), partial(getattr(idiometry, name), study), 0, 0)
            for name in ("export", "docs", "clean")
        },
    }
    for name, (arguments, call, baseline, target) in jobs.items():
        show(f"{name}: seconds as a command", taken := process("-m", "idiometry", name, *arguments))
        if baseline:
            show(f"  against its baseline of {baseline:.2f} s", taken / baseline, at_most=target)
        if call:
            show("  as a warm Python call", seconds(call, 2))
    show("run --plan: seconds as a command", process("-m", "idiometry", "run", study, "--plan"))
    (study / "out/report.html").unlink()
    show("run: a rebuild from stored parts", process("-m", "idiometry", "run", study, repeats=1))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]) if sys.argv[1:] else Path(scratch) / "starter")
