"""Replacing a warehouse that people may be reading or may have written to, and querying it."""

import subprocess
import sys

import duckdb
import pytest

from idiometry.errors import InputError
from idiometry.warehouse.build import load, publish
from idiometry.warehouse.database import connect
from idiometry.warehouse.layout import FORMAT_VERSION, draft_report, draft_warehouse
from idiometry.warehouse.query import query


def publish_run(study, number, format_version=FORMAT_VERSION):
    out = study / "out"
    load(study / "staged", out)
    with connect(draft_warehouse(out)) as database:
        database.execute(f"create table run as select {number} as number")
        database.execute(
            f"create table provenance as select * replace ({format_version} as value) from raw.provenance"
        )
    draft_report(out).write_text(f"run {number}")
    return publish(out)


def kept_files(study):
    return sorted((study / "out").glob("warehouse-*"))


def notes_in(warehouse):
    with duckdb.connect(warehouse) as database:
        return database.sql("from notes").fetchall()


def test_a_rerun_replaces_both_files_quietly(tmp_path, capsys):
    publish_run(tmp_path, 1)
    assert query(tmp_path, "from run").item() == 1
    publish_run(tmp_path, 2)
    assert query(tmp_path, "from run").item() == 2
    assert (tmp_path / "out/report.html").read_text() == "run 2"
    assert (kept_files(tmp_path), capsys.readouterr().err) == ([], "")


def test_an_open_notebook_neither_blocks_a_run_nor_hides_its_results(tmp_path):
    with duckdb.connect(publish_run(tmp_path, 1), read_only=True) as notebook:
        publish_run(tmp_path, 2)
        assert notebook.sql("from run").fetchall() == [(1,)]
        assert query(tmp_path, "from run").item() == 2
    assert kept_files(tmp_path) == []


def test_a_connection_for_writing_blocks_a_query_but_not_a_run(tmp_path):
    with duckdb.connect(publish_run(tmp_path, 1)):
        with pytest.raises(InputError, match="open for writing"):
            query(tmp_path, "from run")
        publish_run(tmp_path, 2)
    assert query(tmp_path, "from run").item() == 2
    assert kept_files(tmp_path) == []


def test_a_warehouse_that_was_written_to_is_kept(tmp_path, capsys):
    for number in (1, 2):
        with duckdb.connect(publish_run(tmp_path, number)) as notebook:
            notebook.execute(f"create table notes as select {number}")
    publish_run(tmp_path, 3)
    assert sorted(notes_in(path) for path in kept_files(tmp_path)) == [[(1,)], [(2,)]]
    notices = capsys.readouterr().err
    assert all(str(path) in notices for path in kept_files(tmp_path))


def test_the_log_of_a_crashed_writer_is_kept_with_its_warehouse(tmp_path):
    crash = """
import duckdb, os, sys
notebook = duckdb.connect(sys.argv[1])
notebook.execute("create table notes as select 1")
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", crash, publish_run(tmp_path, 1)], check=True)
    publish_run(tmp_path, 2)
    assert [path.suffix for path in kept_files(tmp_path)] == [".duckdb", ".wal"]
    assert notes_in(kept_files(tmp_path)[0]) == [(1,)]
    assert query(tmp_path, "from run").item() == 2


def test_a_draft_without_a_report_is_not_published(tmp_path):
    load(tmp_path / "staged", tmp_path / "out")
    with pytest.raises(RuntimeError, match="unfinished"):
        publish(tmp_path / "out")


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("selec 1", "syntax error"),
        ("from runs", "runs"),
        ("drop table run", "read-only"),
        (" ", "empty"),
        ("select if(range < 3e6, 1, error('a late row')) from range(4_000_000)", "a late row"),
        ("select interval 1 day", "interval"),
    ],
)
def test_bad_sql_is_bad_input(tmp_path, sql, message):
    publish_run(tmp_path, 1)
    with pytest.raises(InputError, match=message):
        query(tmp_path, sql)


def test_a_query_keeps_its_order_and_columns_of_one_name(tmp_path):
    publish_run(tmp_path, 1)
    rows = query(tmp_path, "select hash(range) as a, 1 as a from range(500_000) order by 1")
    assert rows.columns == ["a", "a_1"] and len(rows) == 500_000 and rows["a"].is_sorted()


def test_a_query_installs_no_extension(tmp_path):
    publish_run(tmp_path, 1)
    assert query(tmp_path, "select current_setting('autoinstall_known_extensions')").item() is False


def test_a_missing_newer_or_damaged_warehouse_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="no warehouse yet"):
        query(tmp_path, "select 1")
    warehouse = publish_run(tmp_path, 1, FORMAT_VERSION + 1)
    with pytest.raises(InputError, match="upgrade idiometry"):
        query(tmp_path, "select 1")
    warehouse.write_text("not a database")
    with pytest.raises(InputError, match="cannot read the warehouse"):
        query(tmp_path, "select 1")
