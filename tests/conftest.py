import os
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
