"""The study file, and the Prefect flows that run it."""

import os

# Prefect reads its settings on import. Without a server of the user's, a run starts its own on loopback.
os.environ.setdefault("PREFECT_SERVER_EPHEMERAL_ENABLED", "true")
os.environ.setdefault("PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS", "180")
