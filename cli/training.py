"""`extabs run`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from extabs.cli import options
from extabs.cli.console import print_json, print_table
from extabs.cli.request import training_request
from extabs_core.defaults import DEFAULT_STORE

if TYPE_CHECKING:
    from extabs.flows.outcome import Outcome


def run(
    source: options.Source = None,
    preset: options.Preset = None,
    config: options.Config = None,
    changes: options.Changes = None,
    store: options.Store = DEFAULT_STORE,
    name: options.Name = None,
    until: options.Until = None,
    force: options.Force = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only say what would be built.")] = False,
    as_json: options.Json = False,
) -> None:
    """Train a summarizer, score it, and promote it if it is better than the champion."""
    request = training_request(source, preset, config, changes, store, name, until, force)
    if dry_run:
        _print_plan(request.plan(), as_json)
        return
    from extabs.flows.launching import launch

    outcome = launch(request)
    if as_json:
        print_json(outcome.to_json())
    else:
        _print_outcome(outcome, request.name)


def _print_plan(cached: dict[str, bool], as_json: bool) -> None:
    rows = [(stage, "cached" if hit else "would build") for stage, hit in cached.items()]
    if as_json:
        print_json({"stages": [{"name": stage, "status": status} for stage, status in rows]})
    else:
        print_table(["Stage", "Status"], rows)


def _print_outcome(outcome: "Outcome", name: str) -> None:
    from extabs_core.evaluation.results import SCORE_COLUMNS

    stages = [(stage.name, stage.status, f"{stage.seconds:.1f}") for stage in outcome.stages]
    print_table(["Stage", "Status", "Seconds"], stages)
    if results := outcome.results:
        print_table(SCORE_COLUMNS, results.score_rows())
        print(f"  {results.caption}")
        system = "abstract" if "abstract" in results.samples else "extract"
        sample = results.samples[system]["middling"]
        heading = f"A middling summary ({system}, {results.scores[system].protocol})"
        texts = " ".join(sample.summary), " ".join(sample.abstract)
        print_table([heading, f"The true abstract of {sample.article_id}"], [texts])
    if decision := outcome.promotion:
        verdict = "The champion of" if decision.action == "promoted" else "Not promoted for"
        print(f"{verdict} '{name}': {decision.reason}.")
    for label, url in {"Model": outcome.model, "Report": outcome.report}.items():
        if url:
            print(f"{label}: {url}")
    if decision and decision.action != "promoted":
        print("To use it all the same, give that model to `summarize --model` or to `export`.")
