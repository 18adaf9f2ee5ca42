"""A study's flows as Prefect deployments, on one machine."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import httpx

from idiometry.errors import Fault, InputError
from idiometry.flows.inputs import Inputs
from idiometry.progress import notify

_STARTUP_SECONDS = 180


def serve(folder: str | Path, *, cron: str | None = None, port: int = 4200) -> None:
    """Offer the study and each stage as a deployment, and run them on request, until interrupted.

    `cron` schedules the whole study. Unless Prefect is set to use a server, one starts on loopback at `port`.
    """
    study = Inputs(Path(folder)).folder
    import prefect
    from prefect.settings import PREFECT_API_URL, temporary_settings
    from prefect.types.entrypoint import EntrypointType

    from idiometry.flows.run import FLOWS, run_study

    options: dict[str, Any] = {
        "parameters": {"folder": str(study)},
        "entrypoint_type": EntrypointType.MODULE_PATH,
    }
    name = "".join(char if char.isalnum() else "-" for char in study.name)
    try:
        deployments = [
            each.to_deployment(name, cron=cron if each is run_study else None, **options) for each in FLOWS
        ]
    except ValueError:
        raise InputError(Fault(f"{cron!r} is not a cron schedule, such as '0 3 * * *'")) from None
    given = PREFECT_API_URL.value()
    with (
        nullcontext(given) if given else _own_server(port) as url,
        temporary_settings({PREFECT_API_URL: url}),
    ):
        notify(
            f"Serving {study}. Start a run in Prefect's UI, or: "
            f"PREFECT_API_URL={url} prefect deployment run study/{name}"
        )
        prefect.serve(*deployments, print_starting_message=False)  # type: ignore[arg-type]


@contextmanager
def _own_server(port: int) -> Iterator[str]:
    url = f"http://127.0.0.1:{port}"
    command = [
        sys.executable,
        "-m",
        "prefect",
        "server",
        "start",
        "--host=127.0.0.1",
        f"--port={port}",
        "--analytics-off",
    ]
    settings = {"PREFECT_API_URL": f"{url}/api", "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false"}
    if _answers(url):
        raise InputError(
            Fault(f"a server is at {url} already; set PREFECT_API_URL={url}/api, or give another --port")
        )
    # In a session of its own, Ctrl-C reaches it only after the runner has signed off.
    server = subprocess.Popen(
        command,
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        deadline = time.monotonic() + _STARTUP_SECONDS
        while not _answers(url):
            if server.poll() is not None or time.monotonic() > deadline:
                raise OSError(f"Prefect's server did not start on port {port}")
            time.sleep(0.2)
        notify(f"Prefect's UI is at {url}")
        yield f"{url}/api"
    finally:
        if server.poll() is None:
            os.killpg(server.pid, signal.SIGTERM)
        server.wait()


def _answers(url: str) -> bool:
    try:
        return httpx.get(f"{url}/api/health", trust_env=False).is_success
    except httpx.TransportError:
        return False
