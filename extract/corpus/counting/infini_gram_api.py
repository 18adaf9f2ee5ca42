"""Counts from the Infini-gram web service."""

import re

import httpx

from idiometry.extract.corpus.counting.service import (
    QueryError,
    Service,
    TransientError,
    reply_body,
    whole_count,
)

URL = "https://api.infini-gram.io/"
# It states no limit, but refuses clients under load.
LIMITS = ((10, 1.0),)
MAX_CHARACTERS = 1000


def infini_gram(index: str, url: str | None = None) -> Service:
    def ask(client: httpx.Client, form: str) -> int:
        if not 0 < len(form.strip()) <= MAX_CHARACTERS or re.search(" (AND|OR) ", form):
            raise QueryError("the service would not take this form as a plain string")
        reply = client.post(url or URL, json={"index": index, "query_type": "count", "query": form.strip()})
        if reply.status_code in (403, 429):
            raise TransientError(f"HTTP {reply.status_code}")
        body = reply_body(reply)
        if "error" in body or not reply.is_success:
            cause = str(body.get("error", f"HTTP {reply.status_code}"))
            raise (QueryError if reply.status_code == 400 else TransientError)(cause)
        if body.get("approx"):
            raise QueryError("the count is only approximate")
        return whole_count(body.get("count"))

    return Service(url or URL, index, LIMITS, ask)
