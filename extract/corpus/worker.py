"""Prepares a worker process. It must not import Polars, which reads its thread count once."""

import os
import threading
import time


def prepare(parent: int) -> None:
    os.environ["POLARS_MAX_THREADS"] = "1"
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """A run that is killed cannot stop its workers."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
