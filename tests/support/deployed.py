"""Deployed runs on the `prefect` fixture's server, where the test is the workers."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from prefect import get_client
from prefect.exceptions import Abort
from prefect.flow_engine import run_flow
from prefect.states import Pending

from extabs.deployments.deploy import deploy
from extabs.deployments.plan import Plan
from extabs.flows.request import TrainingRequest
from extabs.tasks.flow_runs import LIVE, runs_of
from extabs_core.settings.loading import load_settings
from support.services import wait_until
from support.settings import SMALL


def ask(method, *arguments, **options):
    with get_client(sync_client=True) as client:
        return getattr(client, method)(*arguments, **options)


def plan_for(source, store, *changes, name=None, until=None, **options):
    changes, name = [*SMALL, *changes], name or f"model-{uuid.uuid4().hex[:8]}"
    settings = load_settings("fast", changes=changes)
    request = TrainingRequest(str(source), settings, str(store), name, until)
    return Plan(request, "fast", changes, **options)


def execute(flow, run):
    """Do as a worker would, and give the state that the run ends in."""
    ask("set_flow_run_state", run.id, Pending(), force=True)
    with suppress(Abort):
        run_flow(flow, flow_run=ask("read_flow_run", run.id), return_type="state")
    return ask("read_flow_run", run.id).state


def in_background(flow, run):
    return ThreadPoolExecutor(1).submit(execute, flow, run)


class Deployed:
    def __init__(self, plan):
        deploy(plan)
        self.plan, self.name = plan, plan.request.name

    def deployment(self, flow):
        return ask("read_deployment_by_name", f"extabs-{flow}/{self.name}")

    def create(self, flow="train", **options):
        return ask("create_flow_run_from_deployment", self.deployment(flow).id, **options)

    def live_children(self):
        with get_client(sync_client=True) as client:
            return runs_of(client, self.deployment("gpu-stage").id, LIVE, ["extabs"])

    def next_child(self):
        (child,) = wait_until(self.live_children, 600, "a child")
        return child
