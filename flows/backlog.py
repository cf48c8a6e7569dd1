"""Keeps a deployment's scheduled runs from piling up.

A concurrency limit on the deployment would also cancel the runs that people start, and it crashes
the run that holds it when the server restarts.
"""

from datetime import UTC, datetime
from uuid import UUID

from prefect import get_client
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.exceptions import Abort
from prefect.runtime import deployment, flow_run
from prefect.states import Cancelled

from extabs.tasks.flow_runs import is_alive, is_deployed, runs_of

_SCHEDULED = ["auto-scheduled"]


def skip_backlog() -> None:
    """Of the scheduled runs that are due, the first to start does the work, on the newest data."""
    if not is_deployed() or _SCHEDULED[0] not in flow_run.tags or flow_run.run_count > 1:
        return
    with get_client(sync_client=True) as client:
        this = client.read_flow_run(UUID(flow_run.id))
        running = runs_of(client, deployment.id, [StateType.RUNNING], _SCHEDULED)
        alive = [run for run in running if is_alive(client, run)]
        first = min(alive, key=_running_since, default=this)
        why = f"The run {first.id} does this run's work."
        if first.id != this.id:
            client.set_flow_run_state(this.id, Cancelled(name="Skipped", message=why))
            raise Abort(why)
        due = {"expected_start_time": {"before_": datetime.now(UTC)}}
        for late in runs_of(client, deployment.id, [StateType.SCHEDULED], _SCHEDULED, **due):
            if not late.run_count:
                client.set_flow_run_state(late.id, Cancelled(name="Skipped", message=why))


def _running_since(run: FlowRun) -> datetime:
    return run.start_time or datetime.now(UTC)
