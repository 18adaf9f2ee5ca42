"""One run of a study at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from idiometry.errors import Fault, InputError
from idiometry.progress import notify


@contextmanager
def study_lock(folder: Path) -> Iterator[None]:
    """The system releases it if the process dies."""
    if not (folder / "study.toml").is_file():
        raise InputError(Fault("there is no study here; `idiometry init` writes one", folder / "study.toml"))
    (folder / "out").mkdir(exist_ok=True)
    lock = FileLock(folder / "out" / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        notify("Waiting for another run of this study to end")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
