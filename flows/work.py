"""What a stage has left to do, for `run --plan`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Work:
    """Sizes are estimates, and None where they cannot be known ahead."""

    stage: str
    name: str
    unit: str
    to_do: int
    total: int
    download_bytes: int | None = 0
    disk_bytes: int | None = 0
    requests: int = 0
