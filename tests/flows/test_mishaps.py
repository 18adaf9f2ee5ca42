"""Crashes, damage, edits and cleaning. benchmarks/crashes.py kills a run at many more moments."""

import os
import signal
import subprocess
from pathlib import Path

import polars as pl
import pytest

import idiometry
from idiometry.flows import stages
from tests.flows.lab import assert_same_tables, parts
from tests.processes import running, wait_until


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT], ids=["killed", "interrupted"])
def test_a_stopped_run_keeps_the_old_warehouse_and_its_finished_parts(lab, lab_copy, how):
    for part in (lab_copy / "out/parts/readings").rglob("*.parquet"):
        part.unlink()
    (lab_copy / "out/report.html").unlink()
    before, old = parts(lab_copy), (lab_copy / "out/warehouse.duckdb").read_bytes()
    with running("idiometry", "run", lab_copy, stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: len(parts(lab_copy)) > len(before))
        os.killpg(process.pid, how)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode and (lab_copy / "out/warehouse.duckdb").read_bytes() == old
    with pytest.raises(idiometry.InputError, match="only a finished run"):
        idiometry.clean(lab_copy)
    finished = parts(lab_copy)
    idiometry.run(lab_copy)
    assert finished.items() <= parts(lab_copy).items() and len(parts(lab_copy)) == len(parts(lab))
    assert_same_tables(lab_copy, lab)


def test_damaged_parts_are_computed_again(lab, lab_copy, capsys):
    for number, kind in enumerate((lab_copy / "out/parts").iterdir()):
        for part in sorted(kind.rglob("*.parquet"))[:1]:
            data = bytearray(part.read_bytes())
            data[len(data) // 2] ^= 1
            part.write_bytes(data[:100] if number % 2 else data)
    (lab_copy / "out/report.html").unlink()
    idiometry.run(lab_copy)
    assert capsys.readouterr().err.count("is damaged") >= 9
    assert_same_tables(lab_copy, lab)


def test_cleaning_frees_only_what_was_removed_and_a_late_edit_counts(lab_copy, monkeypatch):
    (lab_copy / "corpus/0.conllu").unlink()
    study = lab_copy / "study.toml"
    study.write_text(study.read_text().replace('[surprisal]\nmodels = ["run/step1"]\n', ""))
    with monkeypatch.context() as patch:
        late = lambda _: pl.read_csv(lab_copy / "pairs.csv").head(50).write_csv(lab_copy / "pairs.csv")  # noqa: E731
        patch.setattr(stages, "STAGES", (*stages.STAGES, late))
        idiometry.run(lab_copy)
    freed = dict(idiometry.clean(lab_copy)["kind", "files"].rows())
    assert freed.keys() >= {"occurrences", "word_surprisals", "indexes"} and "encodings" not in freed
    assert freed["occurrences"] == 1
    assert idiometry.plan(lab_copy).filter(pl.col("to_do") > 0)["stage"].to_list() == ["warehouse"]
    assert idiometry.sql(lab_copy, "select count(*) from word_surprisal").item() == 0
    idiometry.run(lab_copy)
    assert idiometry.sql(lab_copy, "select count(*) from pairs").item() == 50


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named_and_leaves_the_old_warehouse(lab_copy):
    (lab_copy / "out/report.html").unlink()
    (lab_copy / "out/.build/profiles.yml").unlink()
    (lab_copy / "out/.build/profiles.yml").symlink_to("/dev/full")
    with pytest.raises(OSError, match="free some space"):
        idiometry.run(lab_copy)
    assert len(idiometry.sql(lab_copy, "from idiom_measures")) == 31
