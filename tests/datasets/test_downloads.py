import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from idiometry.errors import InputError
from idiometry.extract.datasets.downloads import IDIOM_DECOMP_PAIRS, IMPLI_MAGPIE, IMPLI_MANUAL, Pinned, fetch

CONTENT = b"see red\n"


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A pinned file on a loopback server, and the path from which it is served."""
    monkeypatch.delenv("IDIOMETRY_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    source = tmp_path / "list.txt"
    source.write_bytes(CONTENT)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/list.txt"
        yield Pinned(url, hashlib.sha256(CONTENT).hexdigest()), source
        server.shutdown()


def test_a_file_is_downloaded_once(served):
    pinned, source = served
    assert fetch(pinned).read_bytes() == CONTENT
    source.unlink()
    assert fetch(pinned).read_bytes() == CONTENT


def test_a_damaged_cache_is_repaired(served):
    pinned, _ = served
    fetch(pinned).write_bytes(b"see")
    assert fetch(pinned).read_bytes() == CONTENT


def test_a_failed_download_says_what_to_do(served):
    pinned, source = served
    source.write_bytes(b"changed")
    with pytest.raises(InputError, match=r"wrong checksum.*IDIOMETRY_MIRROR"):
        fetch(pinned)
    source.unlink()
    with pytest.raises(InputError, match=r"404.*IDIOMETRY_MIRROR"):
        fetch(pinned)


def test_the_mirror_is_searched_by_name_and_checksum(served, tmp_path, monkeypatch):
    pinned, _ = served
    mirror = tmp_path / "mirror"
    monkeypatch.setenv("IDIOMETRY_MIRROR", str(mirror))
    with pytest.raises(InputError, match="not a folder"):
        fetch(pinned)
    for folder, content in [("a", b"changed"), ("b/c", CONTENT)]:
        (mirror / folder).mkdir(parents=True)
        (mirror / folder / "list.txt").write_bytes(content)
    assert fetch(pinned) == mirror / "b/c/list.txt"


@pytest.mark.parametrize("pinned", [IDIOM_DECOMP_PAIRS, IMPLI_MAGPIE, IMPLI_MANUAL])
def test_the_pins_are_those_of_the_real_files(shared, pinned):
    (path,) = shared.rglob(pinned.name)
    assert hashlib.sha256(path.read_bytes()).hexdigest() == pinned.sha256
