import gzip
import json

from tests.corpus.trees import BEANS, conllu
from tests.loopback import Hub, run_against

FILES = {
    "a.conllu.gz": gzip.compress(conllu(BEANS).encode()),
    "b.conllu.gz": gzip.compress(conllu(BEANS, BEANS).encode()),
    "README.md": b"",
}


def find(hub, home, corpus):
    return run_against(hub, home, "-m", "idiometry", "find", "spill the beans", "--corpus", corpus, "--json")


def test_shards_are_streamed_in_turn_and_not_kept(tmp_path):
    hub = Hub("datasets/lab/news", {"main": FILES})
    result = find(hub, tmp_path, "hf://datasets/lab/news/*.gz")
    assert result.returncode == 0, result.stderr
    assert [use["file"] for use in json.loads(result.stdout)] == [
        f"hf://datasets/lab/news/{name}.conllu.gz" for name in "abb"
    ]
    assert [name for _, name in hub.downloads] == ["a.conllu.gz", "b.conllu.gz"]
    assert not [
        file for file in tmp_path.rglob("*") if file.is_file() and file.read_bytes() in FILES.values()
    ]


def test_an_unknown_data_set_is_bad_input(tmp_path):
    result = find(Hub("datasets/lab/news", {"main": FILES}), tmp_path, "hf://datasets/lab/olds/*.gz")
    assert result.returncode == 2 and "cannot be listed" in result.stderr
