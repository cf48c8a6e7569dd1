"""Puts a plan on the server: pools, deployments and automations. Writes only what differs."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from prefect import Flow
from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.actions import DeploymentScheduleCreate, WorkPoolCreate
from prefect.client.schemas.responses import DeploymentResponse
from prefect.events.schemas.automations import AutomationCore
from prefect.exceptions import ObjectAlreadyExists, ObjectNotFound
from prefect.workers.process import ProcessWorker

from extabs.deployments import automations
from extabs.deployments.environment import RUN_ENVIRONMENT
from extabs.deployments.form import form_of
from extabs.deployments.plan import Plan
from extabs.deployments.server import TAG, every
from extabs.flows.ablation import ablation
from extabs.flows.citations import citations
from extabs.flows.connection import connected
from extabs.flows.gpu_stage import gpu_stage
from extabs.flows.summarize import summarize
from extabs.flows.train import train
from extabs.tasks.scan import pin
from extabs_core.errors import InputError
from extabs_core.store.store import Store


class Change(NamedTuple):
    kind: str
    name: str
    status: Literal["created", "updated", "unchanged", "deleted"]


def deploy(plan: Plan) -> list[Change]:
    with connected() as client:
        pin(plan.request.source, plan.request.settings.clean.columns)
        _check_images(client, plan)
        block = automations.notification_block(client, plan.notify) if plan.notify else None
        Store(plan.request.store).create()
        changes = [_pool(client, name) for name in plan.pools.values()]
        changes += [
            _deployment(client, plan, gpu_stage, "gpu", {}),
            _deployment(client, plan, summarize, "cpu", plan.summarizing),
            _deployment(client, plan, ablation, "cpu", plan.studying),
            _deployment(client, plan, citations, "cpu", plan.studying),
            _deployment(client, plan, train, "cpu", plan.training),
        ]
        return [*changes, *_automations(client, plan, automations.wanted(plan, block))]


def _check_images(client: SyncPrefectClient, plan: Plan) -> None:
    if plan.pools["cpu"] == plan.pools["gpu"]:
        raise InputError("The two pools must differ, or parents would wait for their own slot.")
    takes_image = {
        pool.name: "image" in pool.base_job_template.get("variables", {}).get("properties", {})
        for pool in every(client.read_work_pools)
    }
    for role, name in plan.pools.items():
        if plan.images.get(role) and not takes_image.get(name):
            raise InputError(
                f"An image needs a Docker or Kubernetes pool, and the server has none called "
                f"'{name}'. Create one, and name it with --{role}-pool."
            )


def _pool(client: SyncPrefectClient, name: str) -> Change:
    template = ProcessWorker.get_default_base_job_template()
    try:
        client.create_work_pool(
            WorkPoolCreate(name=name, type="process", base_job_template=template)
        )
    except ObjectAlreadyExists:
        return Change("work pool", name, "unchanged")
    return Change("work pool", name, "created")


def _deployment(
    client: SyncPrefectClient,
    plan: Plan,
    flow: Flow[..., Any],
    role: str,
    parameters: dict[str, Any],
) -> Change:
    name, image = plan.request.name, plan.images.get(role)
    fields: dict[str, Any] = {
        "entrypoint": f"{flow.fn.__module__}.{flow.fn.__name__}",
        "description": (flow.description or "").partition("\n")[0],
        "work_pool_name": plan.pools[role],
        "parameters": parameters,
        "parameter_openapi_schema": form_of(flow),
        "job_variables": {"env": RUN_ENVIRONMENT, **({"image": image} if image else {})},
        "tags": [TAG, automations.tag_of(name)],
    }
    full_name, old = f"{flow.name}/{name}", None
    with suppress(ObjectNotFound):
        old = client.read_deployment_by_name(full_name)
    # Only training has --cron. Whatever else an operator has scheduled or paused stays so.
    had = _schedules_of(old) if old else []
    schedules = _planned(plan, had) if flow is train else had
    if old and schedules == had and old.model_dump(mode="json", include=set(fields)) == fields:
        return Change("deployment", full_name, "unchanged")
    client.create_deployment(
        client.create_flow(flow),
        name,
        schedules=schedules,
        paused=bool(old and old.paused),
        **fields,
    )
    return Change("deployment", full_name, "updated" if old else "created")


def _schedules_of(deployment: DeploymentResponse) -> list[DeploymentScheduleCreate]:
    kept = set(DeploymentScheduleCreate.model_fields)
    return [
        DeploymentScheduleCreate(**one.model_dump(include=kept)) for one in deployment.schedules
    ]


def _planned(plan: Plan, had: list[DeploymentScheduleCreate]) -> list[DeploymentScheduleCreate]:
    active = all(one.active for one in had)
    return (
        [DeploymentScheduleCreate(schedule=plan.schedule, active=active)] if plan.schedule else []
    )


def _automations(
    client: SyncPrefectClient, plan: Plan, wanted: list[AutomationCore]
) -> Iterator[Change]:
    tag = automations.tag_of(plan.request.name)
    existing = {one.name: one for one in every(client.read_automations) if tag in one.tags}
    for new in wanted:
        if (old := existing.pop(new.name, None)) is None:
            client.create_automation(new)
            yield Change("automation", new.name, "created")
        elif (old.trigger, old.actions) == (new.trigger, new.actions):
            yield Change("automation", new.name, "unchanged")
        else:
            client.update_automation(old.id, new.model_copy(update={"enabled": old.enabled}))
            yield Change("automation", new.name, "updated")
    for old in existing.values():
        client.delete_automation(old.id)
        yield Change("automation", old.name, "deleted")
