from pathlib import Path

import pytest
from prefect.states import Cancelled, Completed, Crashed

from extabs.flows.gpu_stage import gpu_stage
from extabs.flows.train import train
from extabs.tasks import children, runner
from extabs.tasks.placement import failed_with
from extabs_core.errors import UnavailableError
from support.deployed import Deployed, ask, execute, in_background, plan_for
from support.services import wait_until
from support.settings import tiny_abstractor

pytestmark = pytest.mark.usefixtures("prefect")


@pytest.fixture
def deployed(prefect, corpus, tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(children, "_POLL_SECONDS", 0.2)
    monkeypatch.setattr(runner, "RETRY_DELAYS", [0.0])
    plan = plan_for(corpus, tmp_path / "store", *tiny_abstractor(tiny), until="train-abstractor")
    deployed = Deployed(plan)
    yield deployed
    for child in deployed.live_children():  # Or a failed test's parent would wait for ever.
        end(child, Crashed())


def end(child, state):
    ask("set_flow_run_state", child.id, state, force=True)


def test_a_second_parent_attaches_and_outlives_the_first_ones_cancelled_child(deployed, caplog):
    first = in_background(train, deployed.create())
    shared = deployed.next_child()
    second = in_background(train, deployed.create())
    wait_until(lambda: f"attaching to the GPU run {shared.id}" in caplog.text, 600)

    end(shared, Cancelled())

    assert "The GPU run of train-abstractor was cancelled" in first.result().message
    assert execute(gpu_stage, deployed.next_child()).is_completed()
    assert second.result().is_completed()
    assert execute(gpu_stage, shared).name == "Cached"


def test_wrong_input_in_a_child_is_the_parents_cause_and_is_not_retried(deployed, tmp_path):
    parent = in_background(train, deployed.create())
    child = deployed.next_child()
    elsewhere = {"job": child.parameters["job"] | {"store": str(tmp_path / "another-machine")}}
    ask("update_flow_run", child.id, parameters=elsewhere)

    assert execute(gpu_stage, child).name == "WrongInput"
    assert "InputError: The GPU run of train-abstractor failed: The GPU worker finds no store" in (
        parent.result().message
    )


def test_a_passing_fault_gets_a_new_child_and_force_applies_once(deployed):
    run = deployed.create(parameters={"force": ["train-abstractor"]})
    parent = in_background(train, run)
    first = deployed.next_child()
    end(first, failed_with(UnavailableError("Cannot reach the store.")))
    second = deployed.next_child()
    end(second, Crashed(message="Its worker died."))
    assert "crashed: Its worker died." in parent.result().message

    retried = in_background(train, run)
    third = deployed.next_child()
    end(third, Completed())

    assert [one.parameters["job"]["fresh"] for one in (first, second, third)] == [
        True,
        False,
        False,
    ]
    assert "Install one extabs on all workers" in retried.result().message


def test_an_input_that_a_child_finds_damaged_is_rebuilt(deployed):
    parent = in_background(train, deployed.create())
    child = deployed.next_child()
    for file in Path(deployed.plan.request.store).glob("artifacts/split/*/*.parquet"):
        file.write_bytes(b"rot")

    assert "is damaged" in execute(gpu_stage, child).message
    assert execute(gpu_stage, deployed.next_child()).is_completed()
    assert parent.result().is_completed()
