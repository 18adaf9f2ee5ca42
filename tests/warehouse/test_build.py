"""The dbt project, and the file that a build leaves."""

import shutil

import duckdb
import polars as pl
import pytest
import yaml

from idiometry.errors import InputError
from idiometry.warehouse.build import build
from idiometry.warehouse.dbt_runner import DbtError, run_dbt
from idiometry.warehouse.layout import DBT_PROJECT, draft_warehouse
from idiometry.warehouse.query import query
from tests.warehouse import synthetic


@pytest.fixture(scope="module")
def documented():
    """Each mart's YAML entry, by name."""
    entries = []
    for path in (DBT_PROJECT / "models_sql/marts").glob("*.yml"):
        content = yaml.safe_load(path.read_text(encoding="utf-8"))
        entries += content.get("models", [])
        entries += [table for source in content.get("sources", []) for table in source["tables"]]
    return {entry["name"]: entry for entry in entries}


def test_dbt_unit_tests(study):
    # The study's own draft folder holds the parsed project.
    draft = shutil.copy(study / "out/warehouse.duckdb", draft_warehouse(study / "out"))
    outcome = run_dbt(draft, "test", "--select=test_type:unit")
    assert {result.status for result in outcome.result.results} == {"pass"}


def test_every_mart_states_and_tests_its_grain_and_describes_its_columns(bare_study, documented):
    columns = query(bare_study, "from information_schema.columns where table_schema = 'main'")
    assert set(columns["table_name"]) == set(documented)
    for name, entry in documented.items():
        assert entry["description"].startswith("One row")
        assert any("grain" in test or test == "one_row" for test in entry["data_tests"])
        described = [column["name"] for column in entry["columns"] if column["description"]]
        assert described == columns.filter(table_name=name).sort("ordinal_position")["column_name"].to_list()


def test_the_manual_names_every_mart(documented):
    manual = (DBT_PROJECT / "docs/tables.md").read_text(encoding="utf-8")
    assert [name for name in documented if f"| `{name}` |" not in manual] == []


def test_further_columns_are_carried_along(study):
    pair = query(study, "from pairs where pair_id = 'p1-1'").row(0, named=True)
    assert (pair['the "item" {{ no }}'], pair["line"], pair["empty"]) == (1, "own", None)
    assert (pair["span_start"], pair["span_start_1"]) == (5, "own")
    assert query(study, "select idiom from idioms where List = 2").item() == synthetic.IDIOMS[5]


def test_every_idiom_has_six_counts_in_every_corpus(study):
    assert len(query(study, "from construction_counts")) == 2 * len(synthetic.IDIOMS) * 6


def test_an_occurrence_shows_its_matched_text(study):
    assert query(study, "select bool_and(matched_text = idiom) from occurrences").item()


def test_every_view_works_in_a_renamed_copy(study, tmp_path):
    with duckdb.connect(shutil.copy(study / "out/warehouse.duckdb", tmp_path / "sent.duckdb")) as database:
        views = database.sql(
            "select schema_name, view_name from duckdb_views() where not internal"
        ).fetchall()
        assert {schema for schema, _ in views} == {"staging", "intermediate"}
        rows = {view: len(database.sql(f"from {schema}.{view}").fetchall()) for schema, view in views}
        assert rows["stg_idioms"] == len(synthetic.IDIOMS)


def test_a_failed_data_test_is_named_and_leaves_the_last_good_files(study, tables, tmp_path):
    published = [study / "out/warehouse.duckdb", study / "out/report.html"]
    before = [path.read_bytes() for path in published]
    staged = synthetic.stage(tables | {"idioms": pl.concat([tables["idioms"]] * 2)}, tmp_path)
    with pytest.raises(DbtError, match="grain_idioms_idiom"):
        build(staged, study / "out")
    assert [path.read_bytes() for path in published] == before


def test_a_path_that_duckdb_cannot_write_to_is_refused(tmp_path):
    with pytest.raises(InputError, match="question mark"):
        build(tmp_path, tmp_path / "why?" / "out")
