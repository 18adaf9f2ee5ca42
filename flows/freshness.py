"""Whether a study's warehouse and report are what a run would write again."""

from pathlib import Path

import idiometry
from idiometry.extract.hashing import file_hash
from idiometry.extract.parts import digest
from idiometry.flows.corpora import shard_scope
from idiometry.flows.datasets import library_versions
from idiometry.flows.inputs import Inputs
from idiometry.warehouse.layout import REPORT_FILE, WAREHOUSE_FILE, write_ahead_log
from idiometry.warehouse.query import query

_NOTE = ".fresh"
_PROGRAM_FOLDERS = ("extract", "flows", "models_sql", "warehouse")


def is_fresh(inputs: Inputs) -> bool:
    files = [inputs.out / name for name in (_NOTE, WAREHOUSE_FILE, REPORT_FILE)]
    if not all(file.exists() for file in files) or write_ahead_log(files[1]).exists():
        return False
    return files[0].read_text() == _state(inputs)


def record(inputs: Inputs) -> None:
    """A run with gaps is never fresh, so that the next one tries them again."""
    if query(inputs.folder, "from gaps").is_empty():
        (inputs.out / _NOTE).write_text(_state(inputs))


def forget(inputs: Inputs) -> None:
    (inputs.out / _NOTE).unlink(missing_ok=True)


def _state(inputs: Inputs) -> str:
    package = Path(idiometry.__file__).parent
    program = [
        file
        for name in _PROGRAM_FOLDERS
        for file in sorted((package / name).rglob("*.*"))
        if file.suffix != ".pyc"
    ]
    return digest(
        [file_hash(inputs.out / name) for name in (WAREHOUSE_FILE, REPORT_FILE)],
        [file_hash(file) for file in program if file.is_file()],
        library_versions(),
        inputs.study.title or inputs.folder.name,
        inputs.hashes,
        inputs.language.model_dump(),
        [
            (shard.name, shard_scope(shard, reading))
            for shards, reading in inputs.corpora.values()
            for shard in shards
        ],
        [
            each.identity
            for models in (inputs.weights, inputs.causal_weights, inputs.embedders)
            for each in models.values()
        ],
        [(each.name, each.identity) for listed in inputs.checkpoints.values() for each in listed],
        [
            [(file.name, file.stat().st_mtime_ns) for file in sorted(each.iterdir())]
            for each in inputs.index_folders.values()
        ],
    )
