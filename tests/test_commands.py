import json
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest
from click.testing import CliRunner

from idiometry import spreadsheets
from idiometry.cli import main
from idiometry.studies import TEMPLATES

ROOT = Path(__file__).parents[1]


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_help_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "idiometry", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"torch", "prefect", "dbt", "polars", "duckdb"})


def test_the_readme_shows_every_command():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [name for name in main.commands if f"idiometry {name} " not in readme] == []


def test_init_overwrites_nothing(tmp_path):
    (tmp_path / "pairs.csv").write_text("mine")
    assert invoke("init", tmp_path).exit_code == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_score_prints_json():
    result = invoke("score", "He spilled the beans.", "--span=spilled the beans", "--gloss=told", "--json")
    row = json.loads(result.stdout)
    assert row["log_prob"] == pytest.approx(-0.6454, abs=1e-3)
    assert [each["token"] for each in row["tokens"]] == ["spilled", "the", "beans"]
    assert row["score"] == pytest.approx(sum(abs(each["delta"]) for each in row["tokens"]))


def test_find_prints_a_line_for_each_use():
    arguments = ("find", "spill the beans", "--corpus", TEMPLATES / "starter")
    uses = json.loads(invoke(*arguments, "--json").stdout)
    assert {"base", "passive"} <= {use["construction"] for use in uses}
    assert len(invoke(*arguments).stdout.splitlines()) == len(uses)


def test_sql_before_a_run_says_what_to_do(tmp_path):
    result = invoke("sql", tmp_path, "select 1")
    assert result.exit_code == 2 and "idiometry run" in result.stderr


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers():
    rows = pl.DataFrame({"text": ["=1+1", "- a dash"], "number": [-1.5, 2.0]})
    assert spreadsheets.csv_text(rows) == "text,number\n'=1+1,-1.5\n- a dash,2.0\n"
