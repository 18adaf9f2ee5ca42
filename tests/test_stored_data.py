"""What a released version stored must open, whole. Each archive is a small study with its `out` folder.

Never rewrite an archive: add one for each new format. Their text is from the model-written starter study.
"""

import json
import shutil
from pathlib import Path

import duckdb
import polars as pl
import pytest

import idiometry
from idiometry.extract import parts
from idiometry.extract.lm.weights import locate
from idiometry.scoring import DEFAULT_MODEL
from idiometry.warehouse import layout

STORED = Path(__file__).with_name("stored")


@pytest.fixture(params=sorted(STORED.glob("*.tar.xz")), ids=lambda path: path.name)
def study(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path, filter="data")
    return tmp_path


def test_the_present_format_has_an_archive():
    assert (STORED / f"format-{max(parts.FORMAT_VERSION, layout.FORMAT_VERSION)}.tar.xz").exists()


def test_the_warehouse_opens_whole(study):
    expected = json.loads((study / "expected.json").read_text())
    assert {name: len(idiometry.sql(study, f"from {name}")) for name in expected["rows"]} == expected["rows"]
    measures = idiometry.sql(study, "select idiom, decomposability, frequency from idiom_measures")
    assert measures.to_dicts() == expected["measures"]


def test_the_parts_spare_their_work(study):
    locate(DEFAULT_MODEL)  # A plan downloads nothing, and parts are keyed by the weights.
    work = idiometry.plan(study).filter(pl.col("stage") != "warehouse")
    assert set(work["stage"]) == {"search", "vectors", "encoder"} and work["to_do"].sum() == 0


def test_newer_formats_are_refused_by_name(study, monkeypatch):
    with duckdb.connect(study / "out/warehouse.duckdb") as database:
        database.execute("update provenance set value = '99' where property = 'format_version'")
    with pytest.raises(idiometry.InputError, match=r"warehouse.duckdb: the warehouse has format 99"):
        idiometry.sql(study, "from idioms")
    monkeypatch.setattr(parts, "FORMAT_VERSION", 0)
    with pytest.raises(idiometry.InputError, match=r"parquet: the part has format \d+"):
        idiometry.plan(study)
