"""Checkpoints from a loopback Hub with the real client, and a whole study of pretraining."""

import json
import shutil
from math import log10

import pytest
from click.testing import CliRunner

import idiometry
from idiometry.cli import main
from tests.lm.tiny import save_tiny_causal
from tests.loopback import Hub, run_against, serving

FETCH = """
import json, sys, time
from pathlib import Path
from huggingface_hub import snapshot_download
from idiometry.extract.lm.checkpoints import in_turn
from idiometry.flows.study import CheckpointsSection
from idiometry.flows.trajectories import list_checkpoints

out = Path(sys.argv[1])
theirs = Path(snapshot_download("lab/lm", revision="step2"))
seen = []
listed = list_checkpoints(CheckpointsSection(repository="lab/lm"), out, out)
for checkpoint, weights in in_turn(listed, out / "ours"):
    time.sleep(0.3)
    content = None if isinstance(weights, Exception) else (weights.path / "model.safetensors").read_text()
    seen.append([checkpoint.step, content, sorted(path.name for path in (out / "ours").iterdir())])
print(json.dumps([seen, (theirs / "model.safetensors").exists(), (out / "ours").exists()]))
"""


def test_the_next_is_fetched_meanwhile_and_only_ours_are_deleted(tmp_path):
    names = ("main", "step1", "step2", "step10", "step20", "step30")
    branches = {
        name: {"config.json": b"{}", "tokenizer.json": b"{}", "model.safetensors": name.encode()}
        for name in names
    }
    del branches["step20"]["config.json"]
    hub = Hub("lab/lm", branches)
    result = run_against(hub, tmp_path / "home", "-c", FETCH, tmp_path)
    assert result.returncode == 0, result.stderr
    seen, theirs_is_kept, ours_is_kept = json.loads(result.stdout)
    assert [each[:2] for each in seen] == [
        [1, "step1"],
        [2, "step2"],
        [10, "step10"],
        [20, None],
        [30, "step30"],
    ]
    assert seen[1][2] == ["10"] and max(len(each[2]) for each in seen) <= 2
    assert (theirs_is_kept, ours_is_kept) == (True, False)
    assert hub.downloads.count(("step2", "model.safetensors")) == 1


def test_a_plan_downloads_nothing(tmp_path):
    files = {"config.json": b"{}", "tokenizer.json": b"{}", "model.safetensors": b"0" * 2_000_000}
    hub = Hub("lab/lm", dict.fromkeys(("main", "step1", "step2", "step3"), files))
    idiometry.init(tmp_path)
    study = (
        '[pairs]\npath = "pairs.csv"\n[[checkpoints]]\nrepository = "lab/lm"\n[encoders]\n'
        'models = ["lab/lm"]\n'
    )
    (tmp_path / "study.toml").write_text(
        f'{study}[[indexes]]\nname = "web"\nremote = "v4_x"\nurl = "http://127.0.0.1:9"\n'
    )
    result = run_against(hub, tmp_path / "home", "-m", "idiometry", "run", tmp_path, "--plan")
    assert result.returncode == 0, result.stderr
    rows = {
        cells[1].strip(): [cell.strip() for cell in cells[3:7]]
        for cells in (line.split("|") for line in result.stdout.splitlines())
    }
    assert rows["checkpoints"] == ["3 of 3 checkpoints", "6.0 MB", "4.0 MB", ""]
    assert rows["encoder"][:2] == ["60 of 60 pairs × methods", "2.0 MB"]
    assert rows["index"][0].startswith(rows["index"][3])
    assert hub.downloads == []


def test_a_study_of_pretraining(prefect_server, tmp_path, monkeypatch, capfd):
    idiometry.init(tmp_path)
    for step in (1, 2, 3):
        save_tiny_causal(tmp_path / f"run/step{step}", seed=step)
    shutil.copytree(tmp_path / "run/step1", tmp_path / "run/step10")
    weights = tmp_path / "run/step3/model.safetensors"
    whole = weights.read_bytes()
    weights.write_bytes(whole[:1000])
    monkeypatch.setenv("SKETCH_ENGINE_API_KEY", key := "a-secret-key")
    monkeypatch.setenv("SKETCH_ENGINE_HOST", "127.0.0.1")
    monkeypatch.setattr("idiometry.extract.corpus.counting.sketch_engine.LIMITS", ((1000, 1),))
    monkeypatch.setattr("idiometry.extract.corpus.counting.service.cache_folder", lambda: tmp_path)
    with serving(lambda request: (200, {}, {"finished": 1, "fullsize": len(request.path) % 7})) as url:
        (tmp_path / "study.toml").write_text(
            '[pairs]\npath = "pairs.csv"\n[[corpora]]\nname = "c"\npath = "corpus.conllu"\nvectors = false\n'
            f'[[corpora]]\nname = "web"\nsketch_engine = "toy"\nurl = "{url}"\n'
            '[[indexes]]\nname = "i"\ncorpus = "c"\n[[checkpoints]]\npath = "run"\n[surprisal]\n'
            'models = ["run/step1"]\n'
        )
        first = CliRunner().invoke(main, ["run", str(tmp_path)])
        assert first.exit_code == 1 and "The run is incomplete: run at step3" in first.stderr, first.exception
        assert idiometry.sql(tmp_path, "select distinct step from trajectories order by 1")[
            "step"
        ].to_list() == [1, 2, 10]
        weights.write_bytes(whole)
        assert idiometry.plan(tmp_path).filter(stage="checkpoints")["to_do"].item() == 1
        assert CliRunner().invoke(main, ["run", str(tmp_path)]).exit_code == 0

    assert idiometry.sql(tmp_path, "select copy_of from checkpoints")["copy_of"].to_list() == [
        None,
        None,
        None,
        "step1",
    ]
    models = idiometry.sql(tmp_path, "from regression_models where analysis = 'acquisition'")
    assert dict(models["unit", "n"].rows()) == {"idiom": 30, "row": 60 * 3 * 5}
    assert (
        idiometry.sql(tmp_path, "select count(frequency) from flexibility where corpus = 'web'").item() == 30
    )
    assert idiometry.sql(tmp_path, "select min(count) from ngram_frequencies").item() > 0
    words = idiometry.sql(tmp_path, "from word_surprisal limit 8")
    assert words.filter("is_in_span")["word"].to_list() == ["spilled", "the", "beans"]
    count, tokens, types = idiometry.sql(
        tmp_path, "select count, tokens, types from raw.word_frequencies where form = 'the'"
    ).row(0)
    assert count == (tmp_path / "corpus.conllu").read_text().lower().count("\tthe\tthe\t")
    assert words.row(3, named=True)["zipf"] == pytest.approx(log10(1e9 * (count + 1) / (tokens + types)))
    assert "step10 of run is a copy of step1" in (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert key not in first.output + "".join(capfd.readouterr())
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and key.encode() in file.read_bytes()]
