import shutil

import pytest
from prefect.testing.utilities import prefect_test_harness

import idiometry
from tests.flows.lab import write_study


@pytest.fixture(scope="session")
def prefect_server():
    """A real server with a database of its own, shared by all flow tests."""
    with prefect_test_harness(server_startup_timeout=180):
        yield


@pytest.fixture(scope="session")
def lab(prefect_server, tmp_path_factory):
    """The lab study, run once on this machine."""
    folder = write_study(tmp_path_factory.mktemp("lab"))
    idiometry.run(folder)
    return folder


@pytest.fixture
def lab_copy(lab, tmp_path):
    return shutil.copytree(lab, tmp_path / "étude deux")


@pytest.fixture
def unrun(lab, tmp_path):
    return shutil.copytree(lab, tmp_path / "unrun", ignore=shutil.ignore_patterns("out"))
