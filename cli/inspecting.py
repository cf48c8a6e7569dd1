"""`extabs doctor` and `extabs runs`."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from extabs.cli import options
from extabs.cli.console import note, print_json, print_table
from extabs_core.defaults import DEFAULT_STORE

if TYPE_CHECKING:
    from extabs_core.store.runs import Run

_SHORT_ID = slice(-8, None)  # The ids of scheduled runs all begin alike, with the time.


def doctor(
    store: Annotated[
        str | None, Option(envvar="EXTABS_STORE", metavar="URL", help="By default, the deployed.")
    ] = None,
    preset: options.Preset = None,
    config: options.Config = None,
    changes: options.Changes = None,
    as_json: options.Json = False,
) -> None:
    """Check the server, pools, workers, store, models and GPU, and say how to mend each."""
    from extabs.deployments.doctor import examine
    from extabs_core.settings.loading import load_settings

    is_given = preset or config or changes
    settings = load_settings(preset, config=config, changes=changes or ()) if is_given else None
    findings = list(examine(store, settings))
    if as_json:
        print_json({"checks": [finding._asdict() for finding in findings]})
    else:
        print_table(["Check", "Status", "Detail"], findings)
    if any(finding.status == "failed" for finding in findings):
        raise Exit(1)


def runs(
    run_id: Annotated[
        str | None, Argument(metavar="[ID]", help="One run, by its id or a part of it.")
    ] = None,
    store: options.Store = DEFAULT_STORE,
    name: Annotated[str | None, Option(help="Only the runs of this model.")] = None,
    limit: Annotated[int, Option(min=1, help="The most runs to list.")] = 20,
    as_json: options.Json = False,
) -> None:
    """List past runs, with their stages and errors. Needs no server."""
    from extabs_core.store.runs import find_run, list_runs
    from extabs_core.store.store import Store

    opened = Store(store).existing()
    found = [find_run(opened, run_id)] if run_id else list_runs(opened, limit, name)
    if as_json:
        for run in found:
            print_json(_to_json(run))
    elif not found:
        note(f"{opened.url} holds no such runs.")
    else:
        _print_runs(found, with_stages=bool(run_id))


def _print_runs(found: list["Run"], *, with_stages: bool) -> None:
    print_table(["Run", "Flow", "Name", "Started", "Status", "Stages"], map(_row, found))
    if with_stages:
        rows = [(s.name, s.status, f"{s.seconds:.1f}", s.url or "") for s in found[0].stages]
        print_table(["Stage", "Status", "Seconds", "Artifact"], rows)
    for run in found:
        if run.error:
            print(f"{run.id[_SHORT_ID]}: {run.error}")


def _row(run: "Run") -> list[str]:
    statuses = [stage.status for stage in run.stages]
    stages = [f"{statuses.count(status)} {status}" for status in ("built", "cached")]
    stages += [f"at {stage.name}" for stage in run.stages if stage.status in {"running", "failed"}]
    flow, started = run.flow.removeprefix("extabs-"), f"{run.started.astimezone():%Y-%m-%d %H:%M}"
    return [run.id[_SHORT_ID], flow, run.name, started, run.state, ", ".join(stages)]


def _to_json(run: "Run") -> dict[str, Any]:
    fields = {"id", "flow", "name", "source", "started", "stages", "error"}
    return {**run.model_dump(mode="json", include=fields), "status": run.state}
