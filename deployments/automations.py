"""What the server does by itself: it ends runs that went silent, and tells people of trouble."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.objects import StateType
from prefect.events.actions import ChangeFlowRunState, SendNotification
from prefect.events.schemas.automations import AutomationCore, EventTrigger
from prefect.exceptions import ObjectNotFound

from extabs.deployments.environment import HEARTBEAT_SECONDS
from extabs.deployments.plan import Plan
from extabs.deployments.server import TAG
from extabs_core.errors import InputError

_SILENCE = timedelta(seconds=3 * HEARTBEAT_SECONDS)
_SLOWEST_START = timedelta(minutes=10)


def tag_of(name: str) -> str:
    return f"{TAG}:{name}"


def wanted(plan: Plan, block: UUID | None) -> list[AutomationCore]:
    name = plan.request.name
    rules = {"crash silent runs": _crash_silent(name), "crash stalled starts": _crash_stalled(name)}
    if block:
        rules["report failed runs"] = _report_failure(name, plan.pools["cpu"], block)
        rules["report a GPU pool with no worker"] = _report_no_worker(plan.pools["gpu"], block)
    return [
        AutomationCore(name=f"extabs {name}: {purpose}", tags=[TAG, tag_of(name)], **rule)
        for purpose, rule in rules.items()
    ]


def notification_block(client: SyncPrefectClient, slug: str) -> UUID:
    kind, _, name = slug.partition("/")
    advice = "Save one on the UI's Blocks page, and give TYPE/NAME, such as slack-webhook/ops."
    try:
        block = client.read_block_document_by_name(name or "-", kind, include_secrets=False)
    except ObjectNotFound:
        raise InputError(f"The server has no block {slug}. {advice}") from None
    if not block.block_schema or "notify" not in block.block_schema.capabilities:
        raise InputError(f"{slug} is not a notification block. {advice}")
    return block.id


def _crash_silent(name: str) -> dict[str, Any]:
    message = f"No heartbeat came for {_SILENCE.seconds} seconds, so its worker is probably dead."
    return _crash(_runs(name), {"prefect.flow-run.heartbeat"}, _SILENCE, message)


def _crash_stalled(name: str) -> dict[str, Any]:
    """A run that has not started has no heartbeat. A cluster may rightly take long to start one."""
    starting = {"prefect.flow-run.Pending", "prefect.flow-run.Submitting"}
    runs = _runs(name, {"prefect.work-pool.type": "process"})
    return _crash(runs, starting, _SLOWEST_START, "Its worker took it, but never started it.")


def _crash(runs: dict[str, Any], after: set[str], within: timedelta, why: str) -> dict[str, Any]:
    silence = {"posture": "Proactive", "after": after, "expect": {"prefect.flow-run.*"}}
    return {
        "trigger": EventTrigger(**runs, **silence, within=within),
        "actions": [ChangeFlowRunState(state=StateType.CRASHED, message=why)],
    }


def _report_failure(name: str, cpu_pool: str, block: UUID) -> dict[str, Any]:
    """Only parents are reported: one fails with its child, and gives the child's cause."""
    parents = _runs(name, {"prefect.resource.name": cpu_pool})
    endings = {"prefect.flow-run.Failed", "prefect.flow-run.Crashed"}
    message = SendNotification(
        block_document_id=block,
        subject=f"extabs {name}: a run {{{{ flow_run.state.name | lower }}}}",
        body="{{ flow_run.state.message }}\nRetry goes on from there: {{ flow_run | ui_url }}",
    )
    return {"trigger": EventTrigger(**parents, expect=endings), "actions": [message]}


def _report_no_worker(pool: str, block: UUID) -> dict[str, Any]:
    the_pool = {"prefect.resource.id": "prefect.work-pool.*", "prefect.resource.name": pool}
    trigger = EventTrigger(match=the_pool, expect={"prefect.work-pool.not-ready"})
    message = SendNotification(
        block_document_id=block,
        subject="extabs: the pool {{ work_pool.name }} has no worker",
        body="GPU stages wait until one is back. Start one with `extabs worker gpu`.",
    )
    return {"trigger": trigger, "actions": [message]}


def _runs(name: str, pool: dict[str, str] | None = None) -> dict[str, Any]:
    """The part of a trigger that picks one name's runs, each on its own."""
    tag = {"prefect.resource.role": "tag", "prefect.resource.id": f"prefect.tag.{tag_of(name)}"}
    return {
        "match": {"prefect.resource.id": "prefect.flow-run.*"},
        "match_related": [tag, *([{"prefect.resource.role": "work-pool", **pool}] if pool else [])],
        "for_each": {"prefect.resource.id"},
    }
