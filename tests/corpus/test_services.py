"""The two clients against loopback servers that keep the services' contracts, and misbehave as they do."""

import json
import time
from urllib.parse import parse_qs, urlsplit

import pytest

from idiometry.extract.corpus.counting import service, sketch_engine
from idiometry.extract.corpus.counting.infini_gram_api import infini_gram
from idiometry.extract.corpus.counting.service import count_all
from tests.loopback import serving

KEY = "a-secret-key"


@pytest.fixture(autouse=True)
def quickly(tmp_path, monkeypatch):
    monkeypatch.setattr(service, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(service, "FIRST_WAIT_SECONDS", 0.001)
    monkeypatch.setattr(service, "TIMEOUT_SECONDS", 0.3)
    monkeypatch.setenv("SKETCH_ENGINE_API_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


class Script:
    """Gives each query its replies in turn, and the last one from then on."""

    def __init__(self, replies):
        self.replies, self.asked, self.requests = replies, [], []

    def __call__(self, request):
        options = json.loads(request.body) if request.body else parse_qs(urlsplit(request.path).query)
        query = options.get("query") or options["q"][0].removeprefix("q")
        replies = self.replies[query]
        reply = replies[min(self.asked.count(query), len(replies) - 1)]
        self.asked.append(query)
        self.requests.append((options, request.headers.get("Authorization")))
        if reply == "late":
            time.sleep(0.5)
            return 200, {}, b""
        return reply[0], {}, reply[1]


def counts(answers):
    return {query: answer.count for query, answer in answers.items()}


def test_infini_gram(tmp_path):
    good = (200, {"count": 7, "approx": False})
    script = Script(
        {
            "zero": [(200, {"count": 0, "approx": False})],
            "busy": [(429, b""), (403, b"<html>"), "late", (500, {"error": "x"}), good],
            "broken": [(200, {"error": "internal"})] * service.ATTEMPTS + [good],
            "fine": [good],
            "rough": [(200, {"count": 9, "approx": True})],
        }
    )
    with serving(script) as url:
        first = count_all(infini_gram("v4_x", url), [*script.replies, "this AND that"], tmp_path / "answers")
        assert counts(first) == {
            "zero": 0,
            "busy": 7,
            "broken": None,
            "fine": 7,
            "rough": None,
            "this AND that": None,
        }
        assert script.requests[0][0] == {"index": "v4_x", "query_type": "count", "query": "zero"}
        asked = len(script.asked)
        assert (
            counts(count_all(infini_gram("v4_x", url), ["zero", "busy", "broken"], tmp_path / "answers"))[
                "broken"
            ]
            == 7
        )
        assert script.asked[asked:] == ["broken"]


def test_a_service_that_is_down_is_not_asked_everything(tmp_path):
    script = Script({str(number): [(400, {"error": "no such index"})] for number in range(50)})
    with serving(script) as url:
        assert set(
            counts(count_all(infini_gram("v4_x", url), list(script.replies), tmp_path / "answers")).values()
        ) == {None}
    assert len(script.asked) == 3


def test_sketch_engine_with_recorded_replies(tmp_path, shared, monkeypatch):
    recorded = json.loads((shared / "sketch-engine/replies.json").read_text())
    hit, zero, syntax = ((200, recorded[f"{name}:concordance"]["body"]) for name in ("hit", "zero", "syntax"))
    script = Script(
        {
            "zero": [zero],
            "partial": [(200, hit[1] | {"finished": 0, "fullsize": 1}), "late", hit],
            "syntax": [syntax],
            "echo": [(200, {"error": f"bad key {KEY}"})],
            "quota": [(429, b"")],
            "after": [hit],
        }
    )
    monkeypatch.setenv("SKETCH_ENGINE_HOST", "127.0.0.1")
    with serving(script) as url:
        answers = count_all(
            sketch_engine.sketch_engine("toy", url), list(script.replies), tmp_path / "answers"
        )
    assert list(counts(answers).values()) == [0, hit[1]["fullsize"], None, None, None, None]
    assert script.asked[-2:] == ["echo", "quota"]
    options, authorization = script.requests[0]
    assert (options["q"], options["asyn"], authorization) == (["qzero", "D"], ["0"], f"Bearer {KEY}")
    assert KEY not in repr(answers)
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.iterdir())


def test_a_study_cannot_send_the_key_to_a_host_of_its_choice(tmp_path):
    script = Script({"a": [(200, {"finished": 1, "fullsize": 1})]})
    with serving(script) as url:
        count_all(sketch_engine.sketch_engine("toy", url), ["a"], tmp_path / "answers")
    assert script.requests[0][1] is None


def test_limits_hold_across_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(sketch_engine, "LIMITS", ((2, 60), (3, 86_400)))
    slept = []
    clock = type("Clock", (), {"time": lambda: sum(slept), "sleep": slept.append})
    monkeypatch.setattr(service, "time", clock)
    script = Script({query: [(200, {"finished": 1, "fullsize": 1})] for query in "abcd"})
    with serving(script) as url:
        for study, query in enumerate("abcd"):
            answer = count_all(sketch_engine.sketch_engine("toy", url), [query], tmp_path / str(study))[query]
    assert (script.asked, slept) == (list("abc"), [60])
    assert answer.count is None and "quota" in answer.failure
