import httpx
from prefect.settings import PREFECT_HOME, temporary_settings

from idiometry.flows.server import Server


def test_first_runs_at_once_share_no_database_and_leave_the_users_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    with temporary_settings({PREFECT_HOME: tmp_path / "home"}):
        for at_once in (2, 1):
            for server in [Server() for _ in range(at_once)]:
                server.wait_until_ready()
                created = httpx.post(f"{server.api}/flows/", json={"name": "study"})
                server.stop()
                assert created.status_code == 201
    assert not list(tmp_path.glob("home/*.db"))
