"""A deployed run's children on the GPU pool: started once, waited for, and cancelled with it."""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

import httpx
from prefect import State, Task, get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun, StateType, TaskRunResult, WorkPoolStatus
from prefect.client.schemas.responses import DeploymentResponse
from prefect.context import FlowRunContext
from prefect.events.filters import EventFilter
from prefect.exceptions import ObjectNotFound
from prefect.runtime import deployment, flow_run, task_run
from prefect.states import Cancelled, Cancelling, Pending

from extabs.tasks.stage import Job
from extabs_core.errors import InputError

log = logging.getLogger(__name__)

GPU_FLOW = "extabs-gpu-stage"
LIVE = (StateType.SCHEDULED, StateType.PENDING, StateType.RUNNING)
_POLL_SECONDS = 2
_LONGEST_SILENCE = timedelta(minutes=3)


def is_deployed() -> bool:
    """False for a flow that is merely called, though it be by another team's deployed flow."""
    context = FlowRunContext.get()
    return bool(context and context.flow_run and context.flow_run.deployment_id)


def run_child(job: Job, key: str) -> State[Any]:
    """The last state of the child that builds `key`: one that is at it already, or a new one."""
    with get_client(sync_client=True) as client:
        target = _gpu_deployment(client)
        try:
            while True:
                child = _attach(client, target, job, key) or _start(client, target, job, key)
                state = _wait(client, child)
                # A child that was cancelled with another parent says nothing about this run.
                if _parent_tag() in child.tags or not state.is_cancelled():
                    return state
        except BaseException:
            # A parent that is merely stopped leaves its child at work, for a retry to attach to.
            if _is_cancelled(client.read_flow_run(UUID(flow_run.id))):
                for child in runs_of(client, target.id, LIVE, [_parent_tag()]):
                    client.set_flow_run_state(child.id, Cancelling())
            raise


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


def _gpu_deployment(client: SyncPrefectClient) -> DeploymentResponse:
    name = f"{GPU_FLOW}/{deployment.name}"
    try:
        return client.read_deployment_by_name(name)
    except ObjectNotFound:
        raise InputError(f"There is no deployment {name}. Run `extabs deploy` again.") from None


def _attach(
    client: SyncPrefectClient, target: DeploymentResponse, job: Job, key: str
) -> FlowRun | None:
    live = [] if job.fresh else runs_of(client, target.id, LIVE, [key])
    ours = (run for run in live if run.parameters["job"]["store"] == job.store)
    child = next((run for run in ours if is_alive(client, run)), None)
    if child:
        log.info("%s: attaching to the GPU run %s", job.stage, child.id)
    return child


def _start(client: SyncPrefectClient, target: DeploymentResponse, job: Job, key: str) -> FlowRun:
    # `run_deployment` numbers these links, so after a retry it would reuse another stage's.
    link = client.create_task_run(
        Task(lambda: None, name=job.stage),
        UUID(flow_run.id),
        dynamic_key=str(uuid4()),
        task_inputs={"__parents__": [TaskRunResult(id=UUID(task_run.id))]},
        state=Pending(),
    )
    child = client.create_flow_run_from_deployment(
        target.id,
        parameters={"job": job.model_dump(mode="json")},
        name=job.stage,
        tags=[key, _parent_tag()],
        parent_task_run_id=link.id,
    )
    pool = client.read_work_pool(str(target.work_pool_name))
    log.info("%s: queued on the pool %s as the run %s", job.stage, pool.name, child.id)
    if pool.status != WorkPoolStatus.READY:
        log.warning("The pool %s is paused or has no worker, so this run will wait.", pool.name)
    return child


def _wait(client: SyncPrefectClient, child: FlowRun) -> State[Any]:
    while True:
        # Training goes on while the server restarts, and so does the wait.
        with suppress(httpx.HTTPError):
            try:
                state = client.read_flow_run(child.id).state
            except ObjectNotFound:
                return Cancelled(message="It was deleted.")
            if state and state.is_final():
                return state
        time.sleep(_POLL_SECONDS)


def _is_cancelled(run: FlowRun) -> bool:
    return run.state_type in {StateType.CANCELLING, StateType.CANCELLED}


def _parent_tag() -> str:
    return f"parent:{flow_run.id}"
