"""Questions about deployed runs that only Prefect can answer."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from uuid import UUID

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun, StateType
from prefect.context import FlowRunContext
from prefect.events.filters import EventFilter

LIVE = (StateType.SCHEDULED, StateType.PENDING, StateType.RUNNING)
_LONGEST_SILENCE = timedelta(minutes=3)


def is_deployed() -> bool:
    """False for a flow that is merely called, though it be by another team's deployed flow."""
    context = FlowRunContext.get()
    return bool(context and context.flow_run and context.flow_run.deployment_id)


def runs_of(
    client: SyncPrefectClient,
    deployment_id: UUID | str,
    states: Sequence[StateType],
    tags: Sequence[str],
    **criteria: object,
) -> list[FlowRun]:
    """A deployment's runs that are in one of the states, and have all the tags."""
    wanted = {
        "deployment_id": {"any_": [deployment_id]},
        "state": {"type": {"any_": states}},
        "tags": {"all_": tags},
    }
    return client.read_flow_runs(flow_run_filter=FlowRunFilter.model_validate(wanted | criteria))


def is_alive(client: SyncPrefectClient, run: FlowRun) -> bool:
    """A run that died while the server was down stays `Running`: no automation sees its silence."""
    since = datetime.now(UTC) - _LONGEST_SILENCE
    if not run.state or not run.state.is_running() or run.state.timestamp > since:
        return True
    lately = {"occurred": {"since": since}, "resource": {"id": [f"prefect.flow-run.{run.id}"]}}
    return bool(client.read_events(EventFilter.model_validate(lately), limit=1).events)
