"""The flows: a whole study, and each of its stages. Each takes the study's folder."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from prefect import flow
from prefect.artifacts import create_table_artifact

from idiometry.errors import Fault, InputError
from idiometry.extract.parts import recording_use
from idiometry.flows import cleaning, freshness, stages
from idiometry.flows.datasets import stage_datasets
from idiometry.flows.inputs import Inputs
from idiometry.flows.locking import study_lock
from idiometry.flows.planning import plan
from idiometry.flows.stages import step
from idiometry.progress import notify
from idiometry.warehouse import build
from idiometry.warehouse.layout import draft_folder
from idiometry.warehouse.query import query

_NO_ROOM = (os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT))
SUMMARY = """
select 'idioms' as what, count(*)::varchar as value from idioms
union all select 'sentences', count(*)::varchar from pairs
union all select 'uses in corpora', count(*)::varchar from occurrences
union all select 'incomplete: ' || what, reason from gaps
union all (
    select concat_ws(', ', analysis, model, method, corpus, source), printf('rho = %.2f, n = %d', estimate, n)
    from correlations
    where analysis like 'decomposability_vs%' and unit = 'idiom' and controls is null and subset is null
)
"""


@flow(name="study")
def run_study(folder: Path) -> None:
    """Compute what the study lacks, and rebuild its warehouse and report."""
    with _alone(folder) as inputs:
        if not freshness.is_fresh(inputs):
            _build(inputs)
        create_table_artifact(
            query(inputs.folder, SUMMARY).to_dicts(), "summary", f"The study in `{inputs.folder}`"
        )


@flow(name="corpora")
def run_corpora(folder: Path) -> None:
    """Search the corpora, and build their vectors."""
    _run_stage(folder, stages.corpora)


@flow(name="counts")
def run_counts(folder: Path) -> None:
    """Ask the n-gram indexes and Sketch Engine. On a daily schedule it works through a quota."""
    _run_stage(folder, stages.counts)


@flow(name="encoders")
def run_encoders(folder: Path) -> None:
    """Run the encoders, and the causal models of word-by-word surprisal."""
    _run_stage(folder, stages.encoders)


@flow(name="checkpoints")
def run_checkpoints(folder: Path) -> None:
    """Read the sentences with each checkpoint."""
    _run_stage(folder, stages.checkpoints)


@flow(name="warehouse")
def run_warehouse(folder: Path) -> None:
    """Build the warehouse and report from what the other stages have stored.

    It starts none of their long work.
    """
    if pending := [
        work for work in plan(folder).to_dicts() if work["to_do"] and work["stage"] != "warehouse"
    ]:
        raise InputError(
            *(Fault(f"{work['stage']} {work['name']} has work left; run its stage first") for work in pending)
        )
    run_study.fn(folder)


FLOWS = (run_study, run_corpora, run_counts, run_encoders, run_checkpoints, run_warehouse)


def _run_stage(folder: Path, stage: Callable[[Inputs], None]) -> None:
    with _alone(folder) as inputs:
        if not freshness.is_fresh(inputs):
            _begin_work(inputs)
            stage_datasets(inputs)
            stage(inputs)


def _begin_work(inputs: Inputs) -> None:
    freshness.forget(inputs)
    cleaning.forget_unused(inputs.parts)


def _build(inputs: Inputs) -> None:
    _begin_work(inputs)
    with recording_use() as used:
        step("datasets", stage_datasets)(inputs)
        for stage in stages.STAGES:
            stage(inputs)
    notify("Building the warehouse")
    step("load", build.load)(inputs.staged, inputs.out)
    models = step("dbt", build.transform)(inputs.out) + step("analyses", build.analyse)(inputs.out)
    create_table_artifact(models, "dbt-models", "The dbt models of this run")
    step("report", build.report)(inputs.out)
    step("publish", build.publish)(inputs.out)
    cleaning.record_unused(inputs.parts, used | inputs.parse_stores)
    freshness.record(inputs)


@contextmanager
def _alone(folder: Path) -> Iterator[Inputs]:
    """The study's inputs, under its lock and with an empty staging folder."""
    with study_lock(folder):
        inputs = Inputs(folder)
        try:
            shutil.rmtree(inputs.staged, ignore_errors=True)
            yield inputs
        except Exception as error:
            # Polars, DuckDB and dbt each wrap the system's words in an error of their own.
            if cause := next((each for each in _NO_ROOM if each in str(error)), None):
                shutil.rmtree(draft_folder(inputs.out), ignore_errors=True)
                raise OSError(f"{cause}: free some space for {inputs.out}, and run again") from None
            raise
        finally:
            shutil.rmtree(inputs.staged, ignore_errors=True)
