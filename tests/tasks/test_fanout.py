import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import dask
import pytest
from distributed import Client

from extabs.tasks import fanout
from extabs_core.errors import UnavailableError
from extabs_core.settings.pipeline import ComputeSettings
from support.services import free_ports, wait_until
from support.walking import tiny_corpus, walk

SHARDS = "clean.shard_size=3"


@pytest.fixture
def cluster(s3):
    """A scheduler and two workers, each a process that the run did not start."""
    (port,) = free_ports(1)
    address, local = f"tcp://127.0.0.1:{port}", ["--host", "127.0.0.1", "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:

        def start(*arguments):
            process = subprocess.Popen([sys.executable, "-m", "dask", *arguments, *local])
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", str(port))
        workers = {
            name: start("worker", address, "--no-nanny", "--nthreads=1", "--name", name)
            for name in ("doomed", "lasting")
        }
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        yield client, workers


def test_local_workers_give_the_digests_of_one_process(tmp_path):
    source, environment = tiny_corpus(tmp_path / "papers"), dict(os.environ)
    spread = walk(source, tmp_path / "two", SHARDS, "compute.workers=2", until="clean")
    assert os.environ == environment
    assert spread.result == walk(source, tmp_path / "one", SHARDS, until="clean").result


def test_a_separate_cluster_outlasts_a_killed_worker(cluster, s3, tmp_path):
    (client, workers), source = cluster, tiny_corpus(tmp_path / "papers")
    known = client.scheduler_info()["workers"]
    doomed = next(address for address, one in known.items() if one["name"] == "doomed")
    there = f"compute.dask_address={client.scheduler.address}"

    with ThreadPoolExecutor(1) as background:
        run = background.submit(walk, source, s3.new_url(), SHARDS, there, until="extract")
        wait_until(lambda: client.processing()[doomed] or run.done())
        assert not run.done()
        workers["doomed"].kill()

    assert run.result().result == walk(source, tmp_path / "one", SHARDS, until="extract").result


def test_small_or_cached_work_starts_no_cluster(tmp_path, monkeypatch):
    source, store = tiny_corpus(tmp_path / "papers"), tmp_path / "store"
    walk(source, store, SHARDS, until="label")
    monkeypatch.delattr(fanout, "_client")

    assert walk(source, store, SHARDS, "compute.workers=2", until="label").built == []
    assert walk(source, tmp_path / "new", "compute.workers=2", until="label").built


def test_a_scheduler_that_does_not_answer_is_a_fault_that_may_pass():
    with socket.socket() as deaf, dask.config.set({"distributed.comm.timeouts.connect": "1s"}):
        deaf.bind(("127.0.0.1", 0))
        compute = ComputeSettings(dask_address=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(UnavailableError, match="does not answer"):
            list(fanout.fan_out(abs, range(9), 9, compute))
