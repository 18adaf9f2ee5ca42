"""A real Prefect server, with `idiometry serve` and with a work pool's worker."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx

import idiometry
from tests.flows.lab import assert_same_tables
from tests.processes import free_port, running, wait_until

FLOWS = {"study", "corpora", "counts", "encoders", "checkpoints", "warehouse"}


def test_served_and_pooled_runs_of_one_study_at_once(lab, lab_copy, tmp_path):
    for name in ("warehouse.duckdb", "report.html"):
        (lab_copy / "out" / name).unlink()
    port = free_port()
    url = f"http://127.0.0.1:{port}/api"
    alone = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")}
    alone |= {"PREFECT_HOME": str(tmp_path / "prefect"), "PREFECT_RUNNER_POLL_FREQUENCY": "1"}
    joined = alone | idiometry.telemetry.OFF | {"PREFECT_API_URL": url, "IDIOMETRY_STUDY": str(lab_copy)}

    def post(path, **body):
        with suppress(httpx.TransportError):
            return httpx.post(f"{url}/{path}", json=body, trust_env=False).raise_for_status().json()
        return []

    def deployments(count):
        flows = {flow["id"]: flow["name"] for flow in post("flows/filter")}
        found = {(flows.get(each["flow_id"]), each["name"]): each for each in post("deployments/filter")}
        return len(flows) == len(FLOWS) and len(found) == count and found

    def ended(runs):
        states = [each["state_type"] for each in post("flow_runs/filter", flow_runs={"id": {"any_": runs}})]
        return set(states).isdisjoint({"SCHEDULED", "PENDING", "RUNNING"}) and states

    serve = ("idiometry", "serve", lab_copy, f"--port={port}", "--cron=0 3 1 1 *")
    with running(*serve, env=alone, stop=signal.SIGINT):
        served = wait_until(lambda: deployments(6))
        assert set(served) == {(flow, "étude-deux") for flow in FLOWS}
        assert [flow for (flow, _), each in served.items() if each["schedules"]] == ["study"]
        schema = served["study", "étude-deux"]["parameter_openapi_schema"]
        assert schema["properties"]["folder"]["format"] == "path"

        post("work_pools/", name="idiometry", type="process")
        worker = ("prefect", "worker", "start", "--pool=idiometry")
        with running(*worker, env=joined | {"PREFECT_WORKER_QUERY_SECONDS": "1"}):
            deploy = [sys.executable, "-m", "prefect", "--no-prompt", "deploy", "--all"]
            subprocess.run(deploy, env=joined, cwd=Path(__file__).parents[2], check=True)
            offered = deployments(12)
            wanted = [("study", "étude-deux"), ("warehouse", "pool"), ("counts", "pool")]
            runs = [post(f"deployments/{offered[each]['id']}/create_flow_run")["id"] for each in wanted]
            assert wait_until(lambda: ended(runs)) == ["COMPLETED"] * 3
        artifacts = {each["key"]: each["data"] for each in post("artifacts/filter")}
        assert "idiom_measures" in artifacts["dbt-models"] and "uses in corpora" in artifacts["summary"]
    assert post("flows/filter") == [], "the server has ended with the command"
    assert_same_tables(lab_copy, lab)
    assert [path.name for path in (lab_copy / "out").glob("*.duckdb")] == ["warehouse.duckdb"]
