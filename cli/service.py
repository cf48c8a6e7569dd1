"""`extabs deploy`, `extabs worker` and `extabs up`."""

import shlex
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from extabs.cli import options
from extabs.cli.console import note, print_json, print_table
from extabs.cli.request import default_preset, training_request
from extabs.deployments.environment import use_worker_environment
from extabs_core.defaults import DEFAULT_STORE

if TYPE_CHECKING:
    from extabs.deployments.plan import Plan
    from extabs.flows.request import TrainingRequest

Cron = Annotated[str | None, Option(metavar="EXPR", help="When to retrain, such as '0 3 * * 1'.")]
Timezone = Annotated[str, Option(metavar="ZONE", help="The time zone of --cron.")]
Notify = Annotated[
    str | None, Option(metavar="TYPE/NAME", help="A Prefect notification block to tell of trouble.")
]


class Role(StrEnum):
    cpu = "cpu"
    gpu = "gpu"


def deploy(
    source: options.Source = None,
    cron: Cron = None,
    timezone: Timezone = "UTC",
    notify: Notify = None,
    preset: options.Preset = None,
    config: options.Config = None,
    changes: options.Changes = None,
    store: options.Store = DEFAULT_STORE,
    name: options.Name = None,
    until: options.Until = None,
    force: options.Force = None,
    cpu_pool: Annotated[str, Option(metavar="NAME", help="The pool of the runs.")] = "cpu",
    gpu_pool: Annotated[str, Option(metavar="NAME", help="The pool of their GPU stages.")] = "gpu",
    image: Annotated[str | None, Option(help="For a Docker or Kubernetes --cpu-pool.")] = None,
    gpu_image: Annotated[str | None, Option(help="For a Docker or Kubernetes --gpu-pool.")] = None,
    as_json: options.Json = False,
) -> None:
    """Put retraining and batch summarizing on the Prefect server that PREFECT_API_URL names."""
    from dataclasses import replace

    request = training_request(source, preset, config, changes, store, name, until, force)
    plan = _plan(request, preset or default_preset(source), config, changes, cron, timezone, notify)
    pools, images = {"cpu": cpu_pool, "gpu": gpu_pool}, {"cpu": image, "gpu": gpu_image}
    _deploy(replace(plan, pools=pools, images=images), as_json)


def worker(
    role: Annotated[Role, Argument(help="cpu takes the runs, and gpu their transformer stages.")],
    pool: Annotated[str | None, Option(metavar="NAME", help="By default, cpu or gpu.")] = None,
    gpus_per_run: Annotated[int, Option(min=1, help="GPUs that each run trains on.")] = 1,
    allow_cpu: Annotated[
        bool, Option("--allow-cpu", help="Let a gpu worker start where there is no GPU.")
    ] = False,
    limit: Annotated[int, Option(min=1, help="Runs that a cpu worker takes at once.")] = 8,
) -> None:
    """Take runs from a pool. A gpu worker gives each run its own GPU."""
    from extabs.deployments.gpus import gpu_slots, visible_gpus

    use_worker_environment()
    slots = [""] * limit
    if role is Role.gpu:
        slots = gpu_slots(visible_gpus(), gpus_per_run, allow_cpu=allow_cpu)
        note(f"Runs take turns on: {'; '.join(f'GPU {s}' if s else 'the CPU' for s in slots)}.")
    from extabs.deployments.worker import serve

    serve(pool or role.value, slots)


def up(
    source: options.Source = None,
    cron: Cron = None,
    timezone: Timezone = "UTC",
    notify: Notify = None,
    preset: options.Preset = None,
    config: options.Config = None,
    changes: options.Changes = None,
    name: options.Name = None,
    folder: Annotated[Path, Option("--home", help="Where its data is kept.")] = Path(
        "extabs-stack"
    ),
    port: Annotated[int, Option(min=1, help="The UI's; SeaweedFS takes the next four.")] = 4200,
    database: Annotated[
        str | None,
        Option(envvar="EXTABS_DATABASE_URL", metavar="URL", help="Postgres, not SQLite."),
    ] = None,
    store: Annotated[str | None, Option(metavar="URL", help="Your own, not SeaweedFS.")] = None,
) -> None:
    """Start a server, a store, both workers and the deployments on this machine, until Ctrl-C."""
    use_worker_environment()
    from extabs.deployments.home import Home
    from extabs.deployments.server import is_anything_deployed
    from extabs.deployments.stack import keep_alive, running_stack

    def planned() -> "Plan":
        request = training_request(source, preset, config, changes, home.store, name)
        base = preset or default_preset(source)
        return _plan(request, base, config, changes, cron, timezone, notify)

    home = Home(folder.absolute(), port, store)
    # A bare restart leaves alone whatever has been deployed since.
    plan = planned() if any((source, cron, notify, preset, config, changes, name)) else None
    with running_stack(home, database) as services:
        if plan or not is_anything_deployed():
            _deploy(plan or planned(), as_json=False)
        print(f"Store: {home.store}")
        print(f"To use it from a shell: . {shlex.quote(str(home.environment_file))}")
        print(f"UI: {home.address} (log in with that file's PREFECT_API_AUTH_STRING)", flush=True)
        keep_alive(services)


def _plan(
    request: "TrainingRequest",
    preset: str,
    config: Path | None,
    changes: list[str] | None,
    cron: str | None,
    timezone: str,
    notify: str | None,
) -> "Plan":
    from extabs.deployments.plan import Plan, cron_schedule, preset_and_changes

    schedule = cron_schedule(cron, timezone) if cron else None
    return Plan(
        request, *preset_and_changes(preset, config, changes or ()), schedule, notify=notify
    )


def _deploy(plan: "Plan", as_json: bool) -> None:
    from extabs.deployments.deploy import deploy

    changes = deploy(plan)
    if as_json:
        print_json({"changes": [change._asdict() for change in changes]})
        return
    print_table(["Kind", "Name", "Status"], changes)
    when = plan.schedule and f"at '{plan.schedule.cron}', {plan.schedule.timezone} time"
    print(f"'{plan.request.name}' is retrained {when or 'on request: it has no --cron'}.")
