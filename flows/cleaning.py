"""Frees the parts that a study's last run had no use for."""

import json
import shutil
from pathlib import Path

import polars as pl

from idiometry.errors import Fault, InputError
from idiometry.files import replace_text
from idiometry.flows.locking import study_lock

_UNUSED = ".unused.json"
# The services' answers cost quota, and the list of branches fixes which checkpoints are read.
_ALWAYS_KEPT = ("answers.sqlite", "branches")


def record_unused(parts: Path, used: set[Path]) -> None:
    kept = used | {parts / name for name in _ALWAYS_KEPT}
    files = (file for file in parts.rglob("*") if file.is_file())
    unused = [file.relative_to(parts).as_posix() for file in files if kept.isdisjoint((file, *file.parents))]
    replace_text(parts / _UNUSED, json.dumps(unused))


def forget_unused(parts: Path) -> None:
    """Any further work may come to need them."""
    (parts / _UNUSED).unlink(missing_ok=True)


def clean(folder: Path) -> pl.DataFrame:
    parts = folder / "out" / "parts"
    with study_lock(folder):
        if not (parts / _UNUSED).exists():
            cause = "only a finished run shows which parts are unused; `idiometry run` it first"
            raise InputError(Fault(cause, folder))
        unused, freed = set(json.loads((parts / _UNUSED).read_text())), []
        # Deepest first, so that a folder is seen after its content.
        for path in sorted(parts.rglob("*"), reverse=True):
            if (name := path.relative_to(parts).as_posix()) in unused:
                freed.append((name.partition("/")[0], path.stat().st_size))
                path.unlink()
            elif path.is_dir() and not path.is_symlink() and not any(path.iterdir()):
                path.rmdir()
        shutil.rmtree(folder / "out" / ".checkpoints", ignore_errors=True)
    sizes = pl.DataFrame(freed, {"kind": pl.String, "bytes": pl.Int64}, orient="row")
    return sizes.group_by("kind").agg(files=pl.len(), bytes=pl.col("bytes").sum()).sort("kind")
