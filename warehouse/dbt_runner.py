"""Runs the dbt project on a warehouse file. All that dbt writes goes beside that file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from dbt.artifacts.schemas.results import RunStatus, TestStatus
from dbt.artifacts.schemas.run import RunExecutionResult
from dbt.cli.main import dbtRunner, dbtRunnerResult
from dbt.contracts.graph.manifest import Manifest

from idiometry.warehouse.database import CONFIG, connect
from idiometry.warehouse.layout import DBT_PROJECT


class DbtError(RuntimeError):
    """A model or a test failed."""


def run_dbt(warehouse: Path, *command: str) -> dbtRunnerResult:
    """Run a command, such as `build --select flexibility`, and raise what dbt only returns."""
    folder = warehouse.parent
    # dbt reopens and checkpoints the file for every model, unless this process holds it open.
    with _plain_path(warehouse) as path, connect(path):
        _write_profile(path, folder)
        return _invoke(dbtRunner(manifest=_manifest(folder)), folder, *command)


@contextmanager
def _plain_path(warehouse: Path) -> Iterator[Path]:
    """dbt-duckdb reads the path as a URL and cuts it at `#`. Such a path gets a link."""
    if "#" not in str(warehouse):
        yield warehouse
        return
    with TemporaryDirectory() as temporary:
        link = Path(temporary) / "link"
        link.symlink_to(warehouse.parent, target_is_directory=True)
        yield link / warehouse.name


def _write_profile(warehouse: Path, folder: Path) -> None:
    output = {
        "type": "duckdb",
        # dbt renders a profile as Jinja; in a string literal the path's braces stay text.
        "path": "{{ " + json.dumps(str(warehouse), ensure_ascii=False) + " }}",
        "threads": 1,
        "keep_open": False,
        "config_options": CONFIG,
    }
    profile = {"idiometry": {"target": "study", "outputs": {"study": output}}}
    (folder / "profiles.yml").write_text(json.dumps(profile, ensure_ascii=False, indent=2), encoding="utf-8")


@lru_cache(maxsize=1)
def _manifest(folder: Path) -> Manifest:
    """The parsed project. A later process starts from what this one leaves in `folder/target`."""
    manifest = _invoke(dbtRunner(), folder, "parse").result
    if not isinstance(manifest, Manifest):
        raise DbtError("dbt parse returned no manifest")
    return manifest


def _invoke(runner: dbtRunner, folder: Path, *command: str) -> dbtRunnerResult:
    outcome = runner.invoke(
        [
            *command,
            f"--project-dir={DBT_PROJECT}",
            f"--profiles-dir={folder}",
            f"--target-path={folder / 'target'}",
            f"--log-path={folder / 'logs'}",
            # Named, since the user's own DBT_PROFILE or DBT_TARGET would win over the files.
            "--profile=idiometry",
            "--target=study",
            "--log-level=none",
            "--log-level-file=info",
            "--write-json" if command[0] == "docs" else "--no-write-json",
            "--no-send-anonymous-usage-stats",
        ]
    )
    if not outcome.success:
        failures = "\n".join(_failures(outcome))
        log = folder / "logs" / "dbt.log"
        raise DbtError(f"dbt {command[0]} failed (log: {log}):\n{failures}") from outcome.exception
    return outcome


def _failures(outcome: dbtRunnerResult) -> list[str]:
    if not isinstance(outcome.result, RunExecutionResult):
        return [str(outcome.exception)]
    return [
        f"{result.node.name}: {result.message}"
        for result in outcome.result.results
        if result.status in (RunStatus.Error, TestStatus.Error, TestStatus.Fail)
    ]
