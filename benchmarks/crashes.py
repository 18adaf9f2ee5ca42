"""Kills a run of the tests' lab study at 20 seeded moments. Each rerun must mend it, and redo nothing."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import idiometry
from benchmarks.measuring import command_cost, show
from tests.flows.lab import assert_same_tables, parts, tables, write_study
from tests.processes import running, wait_until

KILLS = 20


def main(scratch: Path) -> None:
    reference = write_study(scratch / "reference")
    # The old warehouse is that of an earlier, smaller study.
    earlier = shutil.copytree(reference, scratch / "earlier")
    (earlier / "study.toml").write_text('[pairs]\npath = "pairs.csv"\n')
    command_cost(["-m", "idiometry", "run", earlier])
    shutil.copy(reference / "study.toml", earlier)
    started = time.time()
    command_cost(["-m", "idiometry", "run", reference])
    locked, published = ((reference / "out" / name).stat().st_mtime for name in (".lock", ".fresh"))
    show("Seconds of an undisturbed run", published - started)
    shares = (np.arange(KILLS) + np.random.default_rng(0).uniform(size=KILLS)) / KILLS
    # Denser early, where the stages are short.
    for moment in shares**2 * (published - locked):
        study = shutil.copytree(earlier, scratch / "killed")
        with running("idiometry", "run", study, stdout=subprocess.DEVNULL) as process:
            wait_until((study / "out/.staged").exists)
            time.sleep(moment)
            os.killpg(process.pid, signal.SIGKILL)
        assert len(tables(study)["pairs"]), "a warehouse still opens"
        finished = parts(study)
        idiometry.run(study)
        assert finished.items() <= parts(study).items() and len(parts(study)) == len(parts(reference))
        assert len(list((study / "out").glob("*.duckdb"))) == 1
        assert_same_tables(study, reference)
        show(f"Killed after {moment:.2f} s and mended; parts kept, of {len(parts(reference))}", len(finished))
        shutil.rmtree(study)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
