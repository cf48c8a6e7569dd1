import asyncio
import subprocess

import pytest

from extabs.deployments.gpus import gpu_slots
from extabs.deployments.worker import SlotWorker
from extabs_core.errors import InputError
from support.deployed import Deployed, ask, plan_for
from support.running import EXTABS
from support.services import wait_until


@pytest.mark.parametrize(
    ("gpus", "per_run", "slots"),
    [("0123", 1, ["0", "1", "2", "3"]), ("2357", 2, ["2,3", "5,7"]), ("", 1, [""])],
)
def test_gpus_are_shared_out(gpus, per_run, slots):
    assert gpu_slots(list(gpus), per_run, allow_cpu=True) == slots


@pytest.mark.parametrize(("gpus", "message"), [("", "--allow-cpu"), ("012", "3 GPUs cannot")])
def test_a_worker_refuses_to_leave_a_run_without_gpus_or_a_gpu_idle(gpus, message):
    with pytest.raises(InputError, match=message):
        gpu_slots(list(gpus), 2, allow_cpu=False)


def test_runs_never_share_a_gpu_and_give_theirs_back(prefect, corpus, tmp_path):
    deployed = Deployed(
        plan_for(corpus, tmp_path / "store", pools={"cpu": "two-gpus", "gpu": "gpu"})
    )
    seen, script = tmp_path / "seen", tmp_path / "run.sh"
    # Each run ends only when a second one has begun, so that the first two surely overlap.
    script.write_text(
        f"echo $CUDA_VISIBLE_DEVICES >> {seen}\n"
        f"until [ $(wc -l < {seen}) -gt 1 ]; do sleep 0.1; done"
    )
    for _ in range(3):
        deployed.create(job_variables={"command": f"sh {script}"})
    worker = SlotWorker("two-gpus", ["0,1", "2,3"])

    asyncio.run(worker.start(run_once=True))
    assert sorted(seen.read_text().split()) == ["0,1", "2,3"]

    asyncio.run(worker.start(run_once=True))
    assert len(seen.read_text().split()) == 3


def test_a_worker_that_is_stopped_says_so_of_its_run(prefect, corpus, tmp_path):
    deployed = Deployed(plan_for(corpus, tmp_path / "store", pools={"cpu": "stop", "gpu": "gpu"}))
    started, script = tmp_path / "started", tmp_path / "run.sh"
    script.write_text(f"touch {started}; exec sleep 600")
    run = deployed.create(job_variables={"command": f"sh {script}"})

    with subprocess.Popen([EXTABS, "worker", "cpu", "--pool", "stop"]) as worker:
        try:
            wait_until(started.exists, 300, "the run")
        finally:
            worker.terminate()

    state = ask("read_flow_run", run.id).state
    assert (worker.returncode, state.name, state.message) == (
        0,
        "Crashed",
        "Its worker was stopped.",
    )
