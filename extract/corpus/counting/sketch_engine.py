"""Counts of CQL queries from Sketch Engine."""

import os

import httpx

from idiometry.extract.corpus.counting.service import (
    HaltError,
    QueryError,
    Service,
    TransientError,
    reply_body,
    whole_count,
)

URL = "https://api.sketchengine.eu/bonito/run.cgi"
LIMITS = ((100, 60.0), (900, 3600.0), (2000, 86_400.0))
KEY_VARIABLE, HOST_VARIABLE = "SKETCH_ENGINE_API_KEY", "SKETCH_ENGINE_HOST"


def sketch_engine(corpus: str, url: str | None = None) -> Service:
    address = httpx.URL(f"{(url or URL).rstrip('/')}/concordance")

    def ask(client: httpx.Client, query: str) -> int:
        key = _key_for(address)
        # The second q removes hits that lie within another.
        options = {
            "corpname": corpus,
            "q": [f"q{query}", "D"],
            "format": "json",
            "asyn": "0",
            "pagesize": "1",
        }
        reply = client.get(
            address, params=options, headers={"Authorization": f"Bearer {key}"} if key else None
        )
        if reply.status_code == 429:
            raise HaltError("HTTP 429: the fair-use limit is reached; run again later")
        if reply.status_code in (401, 403):
            raise HaltError(
                f"HTTP {reply.status_code}: check {KEY_VARIABLE} and, for another host, {HOST_VARIABLE}"
            )
        body = reply_body(reply)
        if "error" in body:
            raise QueryError(str(body["error"]).replace(key, "[key]") if key else str(body["error"]))
        if not reply.is_success or body.get("finished") != 1:
            raise TransientError(f"the count is unfinished (HTTP {reply.status_code})")
        return whole_count(body.get("fullsize"))

    return Service(str(address), corpus, LIMITS, ask)


def _key_for(address: httpx.URL) -> str:
    """A study file can come from anyone, so it cannot choose who gets the key."""
    key, is_official = os.environ.get(KEY_VARIABLE, "").strip(), address.host == httpx.URL(URL).host
    if is_official and not key:
        raise HaltError(f"set {KEY_VARIABLE} to your key")
    if not (key.isascii() and key.isprintable()):
        raise HaltError(f"{KEY_VARIABLE} holds characters that no key has")
    is_trusted = (is_official and address.scheme == "https") or address.host == os.environ.get(HOST_VARIABLE)
    return key if is_trusted else ""
