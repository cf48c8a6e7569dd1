from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from prefect import get_client
from prefect.events import emit_event
from prefect.states import Running, Scheduled

from extabs.flows.train import train
from extabs.tasks import flow_runs
from support.deployed import Deployed, ask, execute, plan_for
from support.services import wait_until


@pytest.fixture
def deployed(prefect, corpus, tmp_path):
    return Deployed(plan_for(corpus, tmp_path / "store", until="clean"))


def due_in(deployed, hours, tags=("auto-scheduled",)):
    time = datetime.now(UTC) + timedelta(hours=hours)
    return deployed.create(state=Scheduled(scheduled_time=time), tags=tags)


def test_one_late_run_stands_for_all_that_are_due(deployed):
    first, *others = [due_in(deployed, hours) for hours in (-3, -2, -1, 1)]
    others.append(due_in(deployed, -1, tags=()))

    assert execute(train, first).is_completed()

    states = [ask("read_flow_run", run.id).state_name for run in others]
    assert states == ["Skipped", "Skipped", "Scheduled", "Scheduled"]


def test_only_a_scheduled_run_gives_way_to_one_that_is_still_running(deployed):
    ask("set_flow_run_state", due_in(deployed, -2).id, Running(), force=True)
    skipped = due_in(deployed, -1)

    assert execute(train, skipped).name == "Skipped"
    assert execute(train, deployed.create()).is_completed()
    assert execute(train, skipped).is_completed()  # As when someone presses Retry.


def test_a_run_that_died_unnoticed_holds_back_no_schedule(deployed, monkeypatch):
    dead = due_in(deployed, -2)
    ask("set_flow_run_state", dead.id, Running(), force=True)
    monkeypatch.setattr(flow_runs, "_LONGEST_SILENCE", timedelta(0))

    assert execute(train, due_in(deployed, -1)).is_completed()


def test_a_heartbeat_shows_that_an_old_run_is_alive(deployed):
    long_ago = Running(timestamp=datetime.now(UTC) - timedelta(hours=1))
    run = deployed.create().model_copy(update={"id": uuid4(), "state": long_ago})
    with get_client(sync_client=True) as client:
        assert not flow_runs.is_alive(client, run)
        emit_event(
            "prefect.flow-run.heartbeat", {"prefect.resource.id": f"prefect.flow-run.{run.id}"}
        )
        assert wait_until(lambda: flow_runs.is_alive(client, run), 60, "the heartbeat")
