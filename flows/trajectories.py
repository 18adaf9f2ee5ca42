"""Reads the pairs with each checkpoint that has no stored result, and stages the results of all."""

import json
from contextlib import closing
from fnmatch import fnmatch
from pathlib import Path

import polars as pl

from idiometry.errors import Fault, InputError, first_line
from idiometry.extract.hashing import file_hash
from idiometry.extract.lm import weights as files
from idiometry.extract.lm.checkpoints import Checkpoint, branches, choose, in_turn
from idiometry.extract.lm.items import CAUSAL_VERSION, Item, Unreadable
from idiometry.extract.lm.weights import Weights
from idiometry.extract.parts import Parts, digest
from idiometry.extract.paths import expand
from idiometry.files import replace_text
from idiometry.flows.encodings import items_by_key, pair_keys, unreadable_rows
from idiometry.flows.staging import stage, stage_gap, stage_provenance
from idiometry.flows.study import CheckpointsSection
from idiometry.flows.work import Work
from idiometry.progress import progress_bar

PART = pl.Schema(
    {
        "key": pl.String(),
        "surprisal_bits": pl.Float64(),
        "cosines": pl.List(pl.Float32),
        "weight_hashes": pl.List(pl.String),
    }
)


def list_checkpoints(section: CheckpointsSection, folder: Path, root: Path) -> list[Checkpoint]:
    if section.repository:
        commits = _branches(section.repository, root / "branches" / f"{digest(section.repository)}.json")
        steps = choose(
            [name for name in commits if fnmatch(name, section.branches)], section.stage, section.count
        )
        return [
            Checkpoint(name, step, section.repository, commits[name], False) for name, step in steps.items()
        ]
    matches = [path for path in expand(section.path or [], folder) if path.is_dir()]
    # A folder that is no model holds the checkpoints.
    inside = (
        sorted(path.iterdir()) if len(matches) == 1 and not (path / files.CONFIG).exists() else [path]
        for path in matches
    )
    folders = [
        path for paths in inside for path in paths if path.is_dir() and fnmatch(path.name, section.branches)
    ]
    steps = choose([path.name for path in folders], section.stage, section.count)
    if len(by_name := {path.name: path for path in folders}) < len(folders):
        raise InputError(
            Fault("two checkpoint folders have the same name; give each run its own [[checkpoints]]")
        )
    return [
        Checkpoint(name, step, str(by_name[name]), files.content_hash(by_name[name]), True)
        for name, step in steps.items()
    ]


def compute_trajectories(
    section: CheckpointsSection, checkpoints: list[Checkpoint], pairs: pl.DataFrame, root: Path
) -> dict[str, str]:
    """Store what is missing, and give the cause for each checkpoint that failed."""
    items, failures = items_by_key(pairs), {}
    if not (wanted := unfinished(section, checkpoints, pairs, root)):
        return {}
    scratch = root.parent / ".checkpoints" / digest(wanted[0])
    with (
        progress_bar(section.label, len(wanted), "checkpoint") as bar,
        closing(in_turn(wanted, scratch)) as turns,
    ):
        for checkpoint, weights in turns:
            try:
                if isinstance(weights, Exception):
                    raise weights
                parts = _parts(section, checkpoint, root)
                missing = {key: items[key] for key in parts.missing(items)}
                parts.write(_read(section, weights, missing))
            except Unreadable as error:  # Every checkpoint would meet these rows again.
                raise InputError(*unreadable_rows(error.causes, list(missing.values()), pairs)) from None
            # A damaged file, a lost connection or too little memory ends only this one.
            except Exception as error:
                failures[checkpoint.name] = first_line(error) or type(error).__name__
            bar.update()
    return failures


def stage_trajectories(
    section: CheckpointsSection,
    checkpoints: list[Checkpoint],
    failures: dict[str, str],
    pairs: pl.DataFrame,
    root: Path,
    staged: Path,
) -> None:
    keys = pair_keys(pairs)
    for checkpoint in checkpoints:
        labels = {"model": pl.lit(section.label), "step": pl.lit(checkpoint.step, pl.Int64)}
        failure = failures.get(checkpoint.name)
        rows = _parts(section, checkpoint, root).read([] if failure else keys["key"], PART).collect()
        readings = keys.join(rows, on="key").select("pair_id", "surprisal_bits", "cosines", **labels)
        stage(staged, "readings", readings)
        about = {
            "name": checkpoint.name,
            "identity": checkpoint.identity,
            "failure": failure,
            "index_name": section.index,
        }
        hashes = rows["weight_hashes"].head(1) if len(rows) else pl.Series([[]], dtype=PART["weight_hashes"])
        stage(staged, "checkpoints", pl.DataFrame([about]).with_columns(weight_hashes=hashes, **labels))
        if failure:
            stage_gap(staged, f"{section.label} at {checkpoint.name}", failure)
    properties = {"precision": section.precision, "extractor_version": CAUSAL_VERSION}
    stage_provenance(staged, "checkpoints", {section.label: properties})


def plan_trajectories(
    section: CheckpointsSection, checkpoints: list[Checkpoint], pairs: pl.DataFrame, root: Path
) -> Work:
    wanted = unfinished(section, checkpoints, pairs, root)
    remote = [each for each in wanted if not each.is_local and not files.cached(each.source, each.identity)]
    size = files.download_size(remote[0].source, remote[0].identity) if remote else 0
    sizes = (None, None) if size is None else (size * len(remote), size * min(len(remote), 2))
    return Work("checkpoints", section.label, "checkpoints", len(wanted), len(checkpoints), *sizes)


def unfinished(
    section: CheckpointsSection, checkpoints: list[Checkpoint], pairs: pl.DataFrame, root: Path
) -> list[Checkpoint]:
    keys = items_by_key(pairs)
    return [each for each in checkpoints if _parts(section, each, root).missing(keys)]


def _read(section: CheckpointsSection, weights: Weights, items: dict[str, Item]) -> pl.DataFrame:
    from idiometry.extract.lm.causal import CausalModel

    if not items:  # An earlier branch has the same commit.
        return pl.DataFrame(schema=PART)
    model = CausalModel(weights, device=section.device, precision=section.precision)
    readings = model.read(list(items.values()))
    hashes = [file_hash(weights.path / name) for name in files.weight_files(weights.path)]
    rows = [
        (key, each.surprisal_bits, list(each.cosines), hashes)
        for key, each in zip(items, readings, strict=True)
    ]
    return pl.DataFrame(rows, schema=PART, orient="row")


def _parts(section: CheckpointsSection, checkpoint: Checkpoint, root: Path) -> Parts:
    return Parts(root, "readings", checkpoint.identity, section.precision, CAUSAL_VERSION)


def _branches(repository: str, kept: Path) -> dict[str, str]:
    """As first listed, so that a rerun needs no network and its sample of checkpoints stays the same."""
    if not kept.exists():
        try:
            commits = branches(repository)
        except Exception as error:  # The client raises those of its HTTP library too.
            raise InputError(
                Fault(f"the branches of {repository!r} cannot be listed: {first_line(error)}")
            ) from None
        replace_text(kept, json.dumps(commits))
    return dict(json.loads(kept.read_text()))
