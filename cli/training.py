"""`extabs run`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from extabs.cli import options
from extabs.cli.console import print_json, print_table
from extabs_core.defaults import DEFAULT_NAME, DEFAULT_STORE
from extabs_core.errors import InputError

if TYPE_CHECKING:
    from extabs.flows.outcome import Outcome
    from extabs.flows.request import TrainingRequest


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


def training_request(
    source: str | None,
    preset: str | None,
    config: Path | None,
    changes: list[str] | None,
    store: str,
    name: str | None,
    until: str | None,
    force: list[str] | None,
) -> "TrainingRequest":
    from extabs.flows.request import TrainingRequest
    from extabs_core.corpus.demo import demo_source
    from extabs_core.settings.loading import load_settings

    if preset and config:
        raise InputError("Give --preset or --config. A file can start with 'preset: NAME'.")
    is_demo = source is None
    settings = load_settings(
        preset or ("demo" if is_demo else "fast"), config=config, changes=changes or ()
    )
    return TrainingRequest(
        demo_source() if source is None else source,
        settings,
        store,
        name or ("demo" if is_demo else DEFAULT_NAME),
        until,
        force or (),
    )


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
