"""The study file, and the Prefect flows that run it."""
