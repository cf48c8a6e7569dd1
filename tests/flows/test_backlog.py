from datetime import UTC, datetime, timedelta

import pytest
from prefect.states import Running, Scheduled

from extabs.flows.train import train
from support.deployed import Deployed, ask, execute, plan_for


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
