"""Bad input is listed together, with its place, before any model loads."""

import pytest
from click.testing import CliRunner

from idiometry.cli import main
from idiometry.extract.lm.encoder import Encoder

ENCODERS = '[encoders]\nmodels = ["google-bert/bert-base-uncased"]\n'


@pytest.fixture
def faults(tmp_path, monkeypatch):
    monkeypatch.setattr(Encoder, "__init__", lambda *_, **__: pytest.fail("a model was loaded"))

    def run(study, **files):
        (tmp_path / "study.toml").write_text(study)
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_text(text)
        result = CliRunner().invoke(main, ["run", str(tmp_path)])
        assert (result.exit_code, result.stdout) == (2, "")
        assert not (tmp_path / "out/warehouse.duckdb").exists()
        return result.stderr.replace(f"error: {tmp_path}/", "").splitlines()

    return run


def test_all_faults_come_together(faults):
    found = faults(
        'langauge = "en"\n[pairs]\npath = "pairs.csv"\n[idioms]\npath = "idioms.csv"\n'
        '[[corpora]]\nname = "a"\npath = "absent/*.conllu"\n',
        pairs="idiom,sentence,span\nsee red,He saw red.,sees red\nsee red,I see red and see red.,see red\n",
        idioms="expression\nsee red\n",
    )
    expected = [
        ("study.toml:1", "did you mean 'language'"),
        ("idioms.csv:1", "no column 'idiom'"),
        ("pairs.csv:2", "not in its sentence"),
        ("pairs.csv:3", "twice"),
        ("study.toml:8", "no file matches"),
    ]
    for fault, (place, cause) in zip(found, expected, strict=True):
        assert fault.startswith(f"{place}: ") and cause in fault


def test_a_sentence_that_the_model_cannot_hold_is_named(faults):
    pairs = f"idiom,sentence,span\nspill the beans,{'very ' * 600}He spilled the beans.,spilled the beans\n"
    (fault,) = faults(f'[pairs]\npath = "pairs.csv"\n{ENCODERS}', pairs=pairs)
    assert fault.startswith("pairs.csv:2: ") and "512" in fault


@pytest.mark.parametrize(
    ("study", "expected"),
    [
        ("[pairs\n", "study.toml:1: not valid TOML"),
        ("", "study.toml: the study names no idioms"),
        ('[pairs]\ndataset = "implied"\n', "study.toml:2: pairs.dataset cannot be 'implied'; did you mean"),
        ('[norms]\nname = "a"\n', "study.toml:1: write [[norms]]"),
        ('language = "xx"\n[pairs]\ndataset = "impli"\n', "study.toml:1: language 'xx' is neither"),
    ],
)
def test_faults_of_the_study_file(faults, study, expected):
    assert faults(study)[0].startswith(expected)
