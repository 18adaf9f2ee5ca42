"""What all benchmarks share: the real data, a stopwatch, and the peak memory of a command."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
os.environ.setdefault("IDIOMETRY_MIRROR", str(SHARED))


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_gb: float


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The shortest of several runs, which other processes disturbed least."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def command_cost(arguments: Sequence[object]) -> Cost:
    """Run Python with these arguments. Memory is the resident total of the process and its children."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(True))))
        time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"{arguments} failed")
    return Cost(time.perf_counter() - started, peak / 1e9)


def run_study(folder: Path, study: str) -> Cost:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "study.toml").write_text(study, encoding="utf-8")
    return command_cost(["-m", "idiometry", "run", folder])


def show(name: str, value: float, *, at_most: float | None = None, at_least: float | None = None) -> None:
    """Print a figure, and whether it meets its target."""
    verdict = ""
    if at_most is not None:
        verdict = f"  target at most {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"  target at least {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    print(f"{name:<68}{value:>12,.{0 if isinstance(value, int) else 3}f}{verdict}", flush=True)
