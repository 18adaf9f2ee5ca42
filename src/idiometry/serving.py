"""A study's flows as Prefect deployments, on one machine."""

from pathlib import Path
from typing import Any

from idiometry.errors import Fault, InputError
from idiometry.flows.inputs import Inputs
from idiometry.flows.server import Server
from idiometry.progress import notify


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
    server = None
    if not (url := PREFECT_API_URL.value()):
        try:
            server = Server(port)
        except OSError as error:
            advice = "give another --port, or set PREFECT_API_URL to a server that runs already"
            raise InputError(Fault(f"port {port} cannot be used ({error.strerror}); {advice}")) from None
        server.wait_until_ready()
        notify(f"Prefect's UI is at {server.address}")
        url = server.api
    with temporary_settings({PREFECT_API_URL: url}):
        notify(
            f"Serving {study}. Start a run in Prefect's UI, or: "
            f"PREFECT_API_URL={url} prefect deployment run study/{name}"
        )
        try:
            prefect.serve(*deployments, print_starting_message=False)  # type: ignore[arg-type]
        finally:
            if server:
                server.stop()
