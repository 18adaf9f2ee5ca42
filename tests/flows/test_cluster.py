"""A real Dask scheduler and two workers, on loopback."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from distributed import Client

import idiometry
from idiometry.extract.corpus import search
from idiometry.extract.lm.encoder import Encoder
from tests.flows.lab import assert_same_tables, parts
from tests.processes import free_port, running, wait_until


def test_a_cluster_gives_the_same_tables_although_a_worker_dies(lab, unrun, monkeypatch):
    address = f"tcp://127.0.0.1:{free_port()}"
    with (unrun / "study.toml").open("a") as study:
        study.write(f'[cluster]\naddress = "{address}"\n')
    # This process may do none of the spread work itself.
    monkeypatch.delattr(Encoder, "encode")
    monkeypatch.delattr(search, "scan")
    options = ("--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0")
    with ExitStack() as stack:
        stack.enter_context(running("dask", "scheduler", *options, f"--port={address.rpartition(':')[2]}"))
        for _ in range(2):
            worker = ("dask", "worker", address, *options, "--nthreads=1", "--no-nanny", "--resources=GPU=1")
            stack.enter_context(running(*worker, env=os.environ | {"OMP_NUM_THREADS": "1"}))
        client = stack.enter_context(Client(address, timeout=120, set_as_default=False))
        client.wait_for_workers(2)
        process_ids = client.run(os.getpid)

        def kill_a_busy_worker():
            wait_until(lambda: parts(unrun))
            busy = wait_until(lambda: [worker for worker, jobs in client.processing().items() if jobs])
            os.kill(process_ids[busy[0]], 9)

        killer = stack.enter_context(ThreadPoolExecutor(1)).submit(kill_a_busy_worker)
        idiometry.run(unrun)
        killer.result()
        assert len(client.nthreads()) == 1
    assert_same_tables(unrun, lab)
