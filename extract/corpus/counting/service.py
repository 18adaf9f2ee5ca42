"""What both count services need: retries, rate limits that outlast the process, and every answer kept."""

import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential, wait_random

from idiometry.extract.hashing import cache_folder
from idiometry.progress import progress_bar

ATTEMPTS = 5
FIRST_WAIT_SECONDS = 2.0
TIMEOUT_SECONDS = 120.0
# A service that fails this many queries in a row is down, and asking on would take hours.
_FAILURES_TO_GIVE_UP = 3
_LONGEST_WAIT_SECONDS = 3600


class TransientError(Exception):
    """Asking again may help."""


class QueryError(Exception):
    """This query cannot be answered."""


class HaltError(Exception):
    """No more queries may be sent for now."""


@dataclass(frozen=True)
class Answer:
    count: int | None
    failure: str | None = None


@dataclass(frozen=True)
class Service:
    url: str
    dataset: str
    """The index or corpus."""
    limits: Sequence[tuple[int, float]]
    """So many requests in so many seconds."""
    ask: Callable[[httpx.Client, str], int]


def stored_counts(service: Service, store: Path) -> dict[str, int]:
    if not store.exists():
        return {}
    with closing(_answers(store)) as answers:
        rows = answers.execute(
            "select query, count from answers where (url, dataset) = (?, ?)", (service.url, service.dataset)
        )
        return dict(rows)


def count_all(service: Service, queries: Sequence[str], store: Path) -> dict[str, Answer]:
    """Ask for what `store` lacks. A query that fails has no count, and is asked again by the next run."""
    results = {query: Answer(count) for query, count in stored_counts(service, store).items()}
    missing = [query for query in dict.fromkeys(queries) if query not in results]
    if not missing:
        return results
    retrying = Retrying(
        retry=retry_if_exception_type((TransientError, httpx.TransportError)),
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(FIRST_WAIT_SECONDS) + wait_random(0, FIRST_WAIT_SECONDS),
        before=lambda _: _wait_for_turn(service),
        reraise=True,
    )
    halt, failures = None, 0
    bar = progress_bar(service.dataset, len(missing), "query")
    with httpx.Client(timeout=TIMEOUT_SECONDS) as client, closing(_answers(store)) as answers, bar:
        for query in missing:
            if halt:
                results[query] = Answer(None, f"not asked: {halt}")
                continue
            try:
                results[query], failures = Answer(retrying(service.ask, client, query)), 0
                row = (service.url, service.dataset, query, results[query].count)
                answers.execute("insert or replace into answers values (?, ?, ?, ?)", row)
            except (TransientError, QueryError, HaltError, httpx.HTTPError) as error:
                cause = (
                    f"no reply ({type(error).__name__})" if isinstance(error, httpx.HTTPError) else str(error)
                )
                results[query], failures = Answer(None, cause), failures + 1
                halt = cause if isinstance(error, HaltError) or failures >= _FAILURES_TO_GIVE_UP else None
            bar.update()
    return results


def reply_body(reply: httpx.Response) -> dict[str, Any]:
    try:
        body = reply.json()
    except ValueError:
        body = None
    if not isinstance(body, dict):
        raise TransientError(f"HTTP {reply.status_code} without a JSON answer")
    return body


def whole_count(value: object) -> int:
    if type(value) is not int or value < 0:
        raise TransientError("the reply has no count")
    return value


def _answers(store: Path) -> sqlite3.Connection:
    store.parent.mkdir(parents=True, exist_ok=True)
    answers = sqlite3.connect(store, isolation_level=None)
    answers.execute(
        "create table if not exists answers (url, dataset, query, count, primary key (url, dataset, query))"
    )
    return answers


def _wait_for_turn(service: Service) -> None:
    """A quota is the user's and not the study's, so all runs share one log of requests."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    host = httpx.URL(service.url).netloc.decode()
    with closing(sqlite3.connect(cache_folder() / "requests.sqlite", timeout=60)) as log:
        log.execute("create table if not exists requests (host, time)")
        while True:
            with log:
                now = time.time()
                log.execute(
                    "delete from requests where host = ? and time < ?",
                    (host, now - max(s for _, s in service.limits)),
                )
                times = [
                    row[0]
                    for row in log.execute("select time from requests where host = ? order by 1", (host,))
                ]
                wait = max(
                    (times[-most] + span - now for most, span in service.limits if len(times) >= most),
                    default=0,
                )
                if wait <= 0:
                    log.execute("insert into requests values (?, ?)", (host, now))
                    return
            if wait > _LONGEST_WAIT_SECONDS:
                raise HaltError(f"the quota is used up; run again in {wait / 3600:.0f} hours")
            time.sleep(wait)
