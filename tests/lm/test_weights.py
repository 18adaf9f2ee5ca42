import json
from hashlib import sha1

import pytest

from idiometry.errors import InputError
from idiometry.extract.lm.weights import locate
from tests.loopback import Hub, run_against

COMMIT = sha1(b"main").hexdigest()
NEEDED = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
UNNEEDED = ["README.md", "modeling_custom.py", "pytorch_model.bin", "tf_model.h5"]
LOCATE = """
import sys
from idiometry.errors import InputError
from idiometry.extract.lm.weights import locate
try:
    print(locate(sys.argv[1]).path)
except InputError as error:
    print(error)
"""


def write(folder, names):
    folder.mkdir(exist_ok=True)
    for name in names:
        (folder / name).write_text(name)
    return folder


def test_a_folder_is_identified_by_what_decides_the_results(tmp_path):
    folder = write(tmp_path / "first", NEEDED)
    identity = locate("first", tmp_path).identity
    assert locate(str(write(tmp_path / "copy", NEEDED + UNNEEDED))).identity == identity
    identities = {identity}
    for name in NEEDED:
        (folder / name).write_text(name.upper())
        identities.add(locate("first", tmp_path).identity)
    assert len(identities) == len(NEEDED) + 1


@pytest.mark.parametrize(
    ("absent", "cause"),
    [
        ("config.json", "no config.json"),
        ("tokenizer.json", "no tokenizer"),
        ("model.safetensors", "no weights"),
    ],
)
def test_a_folder_without_a_model_says_what_it_lacks(tmp_path, absent, cause):
    with pytest.raises(InputError, match=cause):
        locate(str(write(tmp_path, set(NEEDED) - {absent})))


def test_every_shard_counts(tmp_path):
    folder = write(tmp_path, ["config.json", "vocab.txt", "one", "two"])
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": {"a": "one", "b": "two"}}))
    identity = locate(str(folder)).identity
    (folder / "two").write_text("edited")
    assert locate(str(folder)).identity != identity
    (folder / "two").unlink()
    with pytest.raises(InputError, match="no two"):
        locate(str(folder))


def test_a_mistyped_path_is_named(tmp_path):
    with pytest.raises(InputError, match=r"there is no folder .*models/bert"):
        locate("./my/models/bert", tmp_path)


@pytest.fixture
def hub(tmp_path):
    """Runs `locate` with an empty cache against a loopback Hub; gives its output and its requests."""

    def run(model):
        server = Hub("lab/bert", {"main": {name: name.encode() for name in NEEDED + UNNEEDED}})
        return run_against(server, tmp_path, "-c", LOCATE, model).stdout.strip(), server.requests

    return run


def test_downloads_only_what_is_needed_and_only_once(hub, tmp_path):
    snapshot = tmp_path / "hub" / "models--lab--bert" / "snapshots" / COMMIT
    assert hub("lab/bert")[0] == str(snapshot)
    assert sorted(path.name for path in snapshot.iterdir()) == NEEDED
    assert hub("lab/bert") == (str(snapshot), [])

    (snapshot / "model.safetensors").unlink()
    hub("lab/bert")
    assert (snapshot / "model.safetensors").is_file()


def test_an_unknown_model_is_bad_input(hub):
    assert "the Hub has no such model" in hub("lab/brat")[0]
