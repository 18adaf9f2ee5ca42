"""Puts a finished warehouse and report in place, without losing what a user added to the old one."""

from datetime import datetime
from itertools import count
from pathlib import Path

from idiometry.files import replace_text, sha256
from idiometry.progress import notify
from idiometry.warehouse.layout import (
    REPORT_FILE,
    WAREHOUSE_FILE,
    draft_report,
    draft_warehouse,
    write_ahead_log,
)

CHECKSUM_FILE = ".warehouse.sha256"


def publish(out: Path) -> Path:
    """Rename the draft warehouse and report into `out`. Readers of the old ones are not disturbed."""
    draft, warehouse = draft_warehouse(out), out / WAREHOUSE_FILE
    if write_ahead_log(draft).exists() or not draft_report(out).exists():
        raise RuntimeError(f"{draft} is unfinished: it is still open, or has no report")
    record = out / CHECKSUM_FILE
    published = record.read_text().split() if record.exists() else []
    old = [sha256(warehouse)] if warehouse.exists() else []
    # A file that we have no record of publishing counts as changed.
    if write_ahead_log(warehouse).exists() or not set(old) <= set(published):
        _set_aside(warehouse)
    # Both are on record before the rename, so that a crash on either side of it looks like no edit.
    replace_text(record, " ".join([*old, sha256(draft)]))
    draft.replace(warehouse)
    draft_report(out).replace(out / REPORT_FILE)
    return warehouse


def _set_aside(warehouse: Path) -> None:
    stem = f"{warehouse.stem}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (warehouse.with_stem(f"{stem}-{copy}" if copy else stem) for copy in count())
    kept = next(name for name in names if not name.exists() and not write_ahead_log(name).exists())
    moves = {warehouse: kept, write_ahead_log(warehouse): write_ahead_log(kept)}
    moved = [old.rename(new) for old, new in moves.items() if old.exists()]
    notify(
        f"The previous warehouse was changed after its run. It is kept as {' with '.join(map(str, moved))}"
    )
