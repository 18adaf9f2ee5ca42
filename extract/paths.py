"""From a path as the user gave it to the files that it names."""

import glob
from collections.abc import Iterable
from pathlib import Path

from idiometry.errors import Fault, Faults, InputError


def expand(patterns: Iterable[str], folder: Path) -> list[Path]:
    """The files and folders that the paths or globs name, relative to `folder`. Each must name something."""
    faults, found = Faults(), list[Path]()
    for pattern in patterns:
        with faults.gathering():
            found += _matches(pattern, folder)
    faults.raise_if_any()
    return list({path.resolve(): path for path in found}.values())


def _matches(pattern: str, folder: Path) -> list[Path]:
    written = Path(pattern).expanduser()
    if (folder / written).exists():
        return [folder / written]
    # Unlike Path.glob, this takes absolute patterns and passes over hidden files.
    matches = sorted(glob.glob(str(written), root_dir=folder, recursive=True))  # noqa: PTH207
    if not matches:
        raise InputError(Fault(f"no file matches {pattern!r} (looked for {folder / written})"))
    return [folder / match for match in matches]


def shown(path: Path, folder: Path) -> str:
    """How a table names a file: from the study's folder where it lies within, so that the study can move."""
    return (path.relative_to(folder) if path.is_relative_to(folder) else path).as_posix()
