import pytest
from prefect.testing.utilities import prefect_test_harness


@pytest.fixture(scope="session")
def prefect_server():
    """A real server with a database of its own, shared by all flow tests."""
    with prefect_test_harness(server_startup_timeout=180):
        yield
