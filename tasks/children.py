"""A deployed run's children on the GPU pool: started once, waited for, and cancelled with it."""

import logging
import time
from contextlib import suppress
from typing import Any
from uuid import UUID, uuid4

import httpx
from prefect import State, Task, get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import FlowRun, StateType, TaskRunResult, WorkPoolStatus
from prefect.client.schemas.responses import DeploymentResponse
from prefect.exceptions import ObjectNotFound
from prefect.runtime import deployment, flow_run, task_run
from prefect.states import Cancelled, Cancelling, Pending

from extabs.tasks.flow_runs import LIVE, is_alive, runs_of
from extabs.tasks.stage import Job
from extabs_core.errors import InputError

log = logging.getLogger(__name__)

GPU_FLOW = "extabs-gpu-stage"
_POLL_SECONDS = 2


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
