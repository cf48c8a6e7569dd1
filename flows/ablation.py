"""The flow of the published ablation. Each row is the training DAG, so rows share their work."""

import logging
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prefect import flow

from extabs.flows.outcome import StudyOutcome
from extabs.flows.pipeline import pipeline
from extabs.flows.request import StageName
from extabs.flows.rows import attempt, reach
from extabs.tasks.runner import Runner, retried, running
from extabs.tasks.scan import Source, pin
from extabs.tasks.showing import show_study
from extabs.tasks.tabulate import TABULATE, Table
from extabs_core.defaults import DEFAULT_NAME
from extabs_core.errors import ExtabsError
from extabs_core.evaluation.rouge import Rouge
from extabs_core.settings.loading import Preset, settings_from_form
from extabs_core.settings.pipeline import Settings
from extabs_core.store.manifest import Protocol, Ref
from extabs_core.studies import ablation as design
from extabs_core.studies.findings import Ablation, Row
from extabs_core.summarizing.bundle import read_bundle

log = logging.getLogger(__name__)


class Trial(NamedTuple):
    row: Row
    system: str
    settings: Settings
    made: dict[str, Ref]
    """Empty if it failed."""


@flow(name="extabs-ablation", persist_result=False)
def ablation(
    source: str,
    store: str,
    name: str = DEFAULT_NAME,
    preset: Preset | None = None,
    changes: Sequence[str] = (),
    settings: Settings | None = None,
    force: Sequence[StageName] = (),
) -> StudyOutcome:
    """Train and score every row of the published ablation, in both protocols.

    Args:
        source: The papers: a file, a folder or an s3:// URL.
        store: Where artifacts are kept: a folder or an s3:// URL.
        name: The name under which the run is listed. A study promotes nothing.
        preset: The settings to start from.
        changes: Lines of KEY=VALUE, such as split.max_train=200, which override the preset.
        settings: Every setting, described. Each that you move from its default overrides both.
        force: Stages to build again even though they are cached.
    """
    chosen = settings_from_form(preset, settings, changes)
    with running(store, name, source, chosen.compute, force) as run:
        for line in design.plan(chosen):
            log.info("Will train, unless it is cached: %s", line)
        pinned = retried("pin-inputs", lambda: pin(source, chosen.clean.columns))
        return run.mending(lambda: _study(run, pinned, chosen))


def _study(run: Runner, source: Source, settings: Settings) -> StudyOutcome:
    # What fails here would fail every row.
    reach("label", pipeline(run, source, settings))
    trials, best = [], {}
    for protocol in design.KIND_OF:
        trials += (rivals := list(_extractors(run, source, settings, protocol)))
        if working := [trial for trial in rivals if trial.made]:
            best[protocol] = max(working, key=lambda trial: _on_validation(run, trial))
    if not best:
        raise ExtabsError(f"No extractor could be trained. The first: {trials[0].row.failure}")
    trials += [*_abstractors(run, source, best), _oracle(next(iter(best.values())))]

    chosen = {"note": "the best on validation"}
    rows = [
        (t.row.model_copy(update=chosen if t in best.values() else {}), t.system) for t in trials
    ]
    scored = {str(n): trial.made["evaluate"] for n, trial in enumerate(trials) if trial.made}
    tabulated = run(TABULATE, Table(rows=tuple(rows)), **scored)
    outcome = StudyOutcome.of(run.store, Ablation, tabulated)
    show_study(outcome.study, run.record.run.name)
    return outcome


def _extractors(run: Runner, source: Source, base: Settings, protocol: Protocol) -> Iterator[Trial]:
    for one in design.EXTRACTORS:
        published = one.published if protocol == "reference-guided" else None
        row = Row(name=one.name, protocol=protocol, published=published)
        yield _try(run, source, row, "extract", one.settings(base, protocol))


def _abstractors(run: Runner, source: Source, best: dict[Protocol, Trial]) -> Iterator[Trial]:
    for one in design.ABSTRACTORS:
        for protocol in one.protocols:
            published = one.published if protocol == one.protocols[0] else None
            row = Row(name=one.name, protocol=protocol, published=published)
            anyone = next(iter(best.values()))
            if protocol in best or len(one.protocols) == 1:
                settings = one.settings(best.get(protocol, anyone).settings)
                yield _try(run, source, row, "abstract", settings)
            else:
                yield Trial(row.failed(f"no {protocol} extractor ran"), "", anyone.settings, {})


def _oracle(scored: Trial) -> Trial:
    row = Row(name="Oracle", protocol="reference-guided", published=design.PUBLISHED_ORACLE)
    return scored._replace(row=row, system="oracle")


def _try(run: Runner, source: Source, row: Row, system: str, settings: Settings) -> Trial:
    stages = pipeline(run, source, settings)
    made, failure = attempt(f"{row.name}, {row.protocol}", lambda: dict(stages))
    return Trial(row.failed(failure) if failure else row, system, settings, made or {})


def _on_validation(run: Runner, trial: Trial) -> float:
    bundle = read_bundle(run.store, run.store.manifest(trial.made["bundle"]))
    return Rouge(**bundle.validation["extract"]).overall
