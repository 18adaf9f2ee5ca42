"""A Prefect server on loopback, for those who have none.

Prefect's own temporary server dies of Ctrl-C before the run can sign off, which then retries for minutes, and
it outlives a run that is killed. This one has its own session, and ends when its parent does.
"""

import asyncio
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
import uuid
from contextlib import closing, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import httpx

from idiometry.extract.hashing import cache_folder

HOST = "127.0.0.1"
_STARTUP_SECONDS = 300


class Server:
    """Starts at once, and gets ready while the caller goes on.

    Only one with a `port` has a UI and schedules, and keeps its runs in the user's Prefect database.
    """

    def __init__(self, port: int | None = None) -> None:
        from prefect.settings import get_current_settings

        os.environ["no_proxy"] = f"{os.environ.get('no_proxy', os.environ.get('NO_PROXY', ''))},{HOST}"
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        with socket.create_server((HOST, port or 0)) as listener:
            self.address = f"http://{HOST}:{listener.getsockname()[1]}"
            self.api = f"{self.address}/api"
            settings = get_current_settings().to_environment_variables(exclude_unset=True) | {
                "PREFECT_SERVER_UI_API_URL": self.api,
                "PREFECT_SERVER_UI_ENABLED": str(bool(port)),
                "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
            }
            self._process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    __name__,
                    str(listener.fileno()),
                    "full" if port else "temporary",
                ],
                env=os.environ | settings,
                stdin=subprocess.PIPE,
                stdout=self._log,
                stderr=self._log,
                pass_fds=[listener.fileno()],
                start_new_session=True,
            )

    def wait_until_ready(self) -> None:
        try:
            httpx.get(f"{self.api}/health", timeout=_STARTUP_SECONDS, trust_env=False).raise_for_status()
        except httpx.HTTPError:
            self._log.seek(0)
            said = self._log.read().decode(errors="replace")[-600:]
            raise OSError(f"Prefect's server did not start: {said}") from None

    def stop(self) -> None:
        self._process.communicate()


@cache
def temporary_server() -> Server:
    """One for the life of the process, since Prefect sends its last logs at exit."""
    return Server()


def _use_own_database(file: Path) -> None:
    """Two runs that set up the user's database at once break each other."""
    for prefix in ("PREFECT_SERVER", "PREFECT_API"):
        os.environ[f"{prefix}_DATABASE_CONNECTION_URL"] = f"sqlite+aiosqlite:///{file}"
        os.environ[f"{prefix}_DATABASE_MIGRATE_ON_START"] = "false"
    os.environ["PREFECT_SERVER_REGISTER_BLOCKS_ON_START"] = "false"
    # Migrating takes seconds, so its result is kept.
    if (empty := cache_folder() / f"prefect-{version('prefect')}.db").exists():
        shutil.copyfile(empty, file)
        return
    from prefect.server.database import provide_database_interface

    asyncio.run(provide_database_interface().create_db())
    with suppress(OSError, sqlite3.OperationalError), closing(sqlite3.connect(file)) as database:
        empty.parent.mkdir(parents=True, exist_ok=True)
        database.execute("vacuum into ?", [draft := f"{empty}.{uuid.uuid4().hex}.tmp"])
        Path(draft).replace(empty)


def _serve(listener: socket.socket, *, is_temporary: bool) -> None:
    def end_with_parent() -> None:
        sys.stdin.read()
        server.should_exit = True

    import uvicorn
    from prefect.server.api.server import create_app

    application = create_app(ephemeral=is_temporary, final=True)
    server = uvicorn.Server(uvicorn.Config(application, log_level="error", timeout_graceful_shutdown=2))
    threading.Thread(target=end_with_parent, daemon=True).start()
    server.run([listener])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if is_temporary := sys.argv[2] == "temporary":
            _use_own_database(Path(scratch) / "prefect.db")
        _serve(socket.socket(fileno=int(sys.argv[1])), is_temporary=is_temporary)
