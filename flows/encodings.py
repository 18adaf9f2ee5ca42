"""Runs an encoder on the pairs that have no stored result, and stages the results of all."""

import json
import time
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from idiometry.errors import Fault, InputError
from idiometry.extract.lm.items import SIMILARITIES, VERSION, Encoding, Item, Method
from idiometry.extract.lm.weights import CONFIG, Weights
from idiometry.extract.parts import Parts, digest
from idiometry.flows.staging import stage, stage_provenance
from idiometry.flows.study import Study
from idiometry.flows.work import Work
from idiometry.progress import progress_bar

PART = pl.Schema(
    {
        "key": pl.String(),
        "device": pl.String(),
        "sentence_tokens": pl.Int32(),
        "paraphrase_tokens": pl.Int32(),
        "span_tokens": pl.Int32(),
        "log_prob": pl.Float64(),
        "positions": pl.List(pl.Int32),
        "tokens": pl.List(pl.String),
        "deltas": pl.List(pl.Float32),  # Flattened from (layer, similarity, position)
    }
)
# The most work that a crash can lose.
_SECONDS_PER_PART = 20
_PAIRS_PER_FILE = 2000


def check_encoder(weights: Weights, pairs: pl.DataFrame, study: Study, root: Path) -> None:
    """Refuse pairs that the model cannot read. Loads the tokenizer only, and only if there is work to do."""
    config = json.loads((weights.path / CONFIG).read_bytes())
    layers = config.get("num_hidden_layers", config.get("n_layers"))
    if layers is not None and (study.headline.layer or 0) > layers:
        raise InputError(
            Fault(f"the headline layer is {study.headline.layer}, but {weights.name} ends at {layers}")
        )
    if items := items_of(unencoded_pairs(weights, pairs, study, root)):
        from idiometry.extract.lm.encoder import check

        if causes := check(weights, items, study.methods):
            raise InputError(*unreadable_rows(causes, items, pairs))


def unreadable_rows(causes: dict[int, str], items: list[Item], pairs: pl.DataFrame) -> list[Fault]:
    """`causes` are by index into `items`."""
    by_item = {items[index]: cause for index, cause in causes.items()}
    places = zip(items_of(pairs), pairs["file"], pairs["line"], strict=True)
    return [Fault(by_item[item], file, line) for item, file, line in places if item in by_item]


def unencoded_pairs(weights: Weights, pairs: pl.DataFrame, study: Study, root: Path) -> pl.DataFrame:
    missing = {item for each in _missing(weights, pairs, study, root).values() for item in each}
    return pairs.filter(pl.Series([item in missing for item in items_of(pairs)], dtype=pl.Boolean))


def plan_encodings(weights: Weights, pairs: pl.DataFrame, study: Study, root: Path) -> Work:
    missing, total = _missing(weights, pairs, study, root), len(set(items_of(pairs))) * len(study.methods)
    return Work("encoder", weights.name, "pairs × methods", sum(map(len, missing.values())), total)


def stage_encodings(weights: Weights, pairs: pl.DataFrame, study: Study, root: Path, staged: Path) -> None:
    keys = pair_keys(pairs)
    devices: set[str] = set()
    for method in study.methods:
        for some in keys.iter_slices(_PAIRS_PER_FILE):
            stored = _parts(weights, method, study, root).read(some["key"], PART).collect()
            devices.update(stored["device"])
            rows = some.join(stored, on="key").with_columns(model=pl.lit(weights.name), method=pl.lit(method))
            for table, frame in raw_tables(rows).items():
                stage(staged, table, frame)
    properties = {
        "revision": weights.identity,
        "device": ", ".join(sorted(devices)),
        "precision": study.precision,
    }
    stage_provenance(staged, "model", {weights.name: properties | {"extractor_version": VERSION}})


def part_rows(results: list[tuple[str, Encoding]], device: str) -> pl.DataFrame:
    rows = [
        vars(encoding)
        | {
            "key": key,
            "device": device,
            "deltas": None if encoding.deltas is None else encoding.deltas.ravel().tolist(),
        }
        | {"positions": list(encoding.positions), "tokens": list(encoding.tokens)}
        for key, encoding in results
    ]
    return pl.DataFrame(rows, schema=PART)


def raw_tables(rows: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """`rows` has the columns of PART, with pair_id, model and method."""
    labels = ("pair_id", "model", "method")
    counts = ("sentence_tokens", "paraphrase_tokens", "span_tokens")
    index, width = pl.col("index"), pl.col("positions").list.len()
    contributions = (
        rows.filter(pl.col("deltas").list.len() > 0)
        .with_columns(index=pl.int_ranges(pl.col("deltas").list.len()))
        .explode("deltas", "index")
        .select(
            *labels,
            layer=index // (width * len(SIMILARITIES)),
            similarity=(index // width % len(SIMILARITIES)).replace_strict(dict(enumerate(SIMILARITIES))),
            position=pl.col("positions").list.get(index % width),
            token=pl.col("tokens").list.get(index % width),
            delta=pl.col("deltas").fill_nan(None),
        )
    )
    return {"encodings": rows.select(*labels, *counts, "log_prob"), "token_contributions": contributions}


def compute_encodings(weights: Weights, pairs: pl.DataFrame, study: Study, root: Path) -> None:
    if not any((missing := _missing(weights, pairs, study, root)).values()):
        return
    from idiometry.extract.lm.encoder import Encoder

    device = study.encoders.device if study.encoders else None
    encoder = Encoder(weights, device=device, seed=study.seed, precision=study.precision)
    for method, items in missing.items():
        if items:
            keys = list(map(_key, items))
            for batch in _in_batches(encoder.encode(items, method), keys, f"{weights.name} ({method})"):
                _parts(weights, method, study, root).write(part_rows(batch, encoder.device))


def _missing(weights: Weights, pairs: pl.DataFrame, study: Study, root: Path) -> dict[Method, list[Item]]:
    items = items_by_key(pairs)
    return {
        method: [items[key] for key in _parts(weights, method, study, root).missing(items)]
        for method in study.methods
    }


def _in_batches(
    results: Iterator[tuple[int, Encoding]], keys: list[str], description: str
) -> Iterator[list[tuple[str, Encoding]]]:
    batch, started = [], time.monotonic()
    with progress_bar(description, len(keys), "pair") as bar:
        for index, encoding in results:
            batch.append((keys[index], encoding))
            bar.update()
            if time.monotonic() - started > _SECONDS_PER_PART:
                yield batch
                batch, started = [], time.monotonic()
    if batch:
        yield batch


def items_of(pairs: pl.DataFrame) -> list[Item]:
    columns = pairs.select("sentence", "span_start", "span", "paraphrase")
    return [
        Item(sentence, start, start + len(span), meant)
        for sentence, start, span, meant in columns.iter_rows()
    ]


def items_by_key(pairs: pl.DataFrame) -> dict[str, Item]:
    return {_key(item): item for item in items_of(pairs)}


def pair_keys(pairs: pl.DataFrame) -> pl.DataFrame:
    """Each `pair_id` with the `key` of its results, which pairs of the same text share."""
    return pairs.select("pair_id", key=pl.Series(map(_key, items_of(pairs)), dtype=pl.String))


def _key(item: Item) -> str:
    return digest(item.sentence, item.span_start, item.span_end, item.paraphrase)


def _parts(weights: Weights, method: Method, study: Study, root: Path) -> Parts:
    return Parts(root, "encodings", weights.identity, method, study.seed, study.precision, VERSION)
