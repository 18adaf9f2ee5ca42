import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import settings

import idiometry  # noqa: F401  (switches telemetry off before any test imports a dependency)

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


def require(present, reason):
    """Skip where something is absent; under CI, where it must be there, fail."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    require(SHARED.is_dir(), "needs the real data in ../shared/data")
    return SHARED


@pytest.fixture(scope="session")
def parser():
    from importlib.util import find_spec

    require(find_spec("en_core_web_sm"), "needs spaCy's en_core_web_sm")
    return "en_core_web_sm"


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    require(chromium, "needs Chromium on the PATH")
    return lambda file, width=1200: _offline_page(sync_playwright, chromium, file, width)


@contextmanager
def _offline_page(start, chromium, file, width):
    """Fails if the page asks for any other file, or writes to the console."""
    requests, complaints = [], []
    with start() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("dialog", lambda dialog: complaints.append(dialog.message))
        page.goto(file.as_uri())
        yield page
    assert (requests[1:], complaints) == ([], [])
