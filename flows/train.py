"""The flow that trains, evaluates and promotes a summarizer."""

from collections.abc import Sequence

from prefect import flow

from extabs.flows.backlog import skip_backlog
from extabs.flows.outcome import Outcome
from extabs.flows.pipeline import pipeline
from extabs.flows.request import StageName, TrainingRequest
from extabs.tasks.promote import Promotion
from extabs.tasks.runner import Runner, retried, running
from extabs.tasks.scan import Source, pin
from extabs.tasks.showing import show_decision
from extabs.tasks.summarize import SUMMARIZE, Request
from extabs_core.defaults import DEFAULT_NAME
from extabs_core.registry.history import Decision
from extabs_core.settings.loading import Preset, settings_from_form
from extabs_core.settings.pipeline import Settings
from extabs_core.store.manifest import Ref
from extabs_core.store.runs import StageRun


@flow(name="extabs-train", persist_result=False)
def train(
    source: str,
    store: str,
    name: str = DEFAULT_NAME,
    preset: Preset | None = None,
    changes: Sequence[str] = (),
    settings: Settings | None = None,
    until: StageName | None = None,
    force: Sequence[StageName] = (),
) -> Outcome:
    """Train a summarizer, score it, and promote it if it is better than the champion.

    Args:
        source: The papers: a file, a folder or an s3:// URL.
        store: Where artifacts and models are kept: a folder or an s3:// URL.
        name: The model's name. Each name has its own champion.
        preset: The settings to start from.
        changes: Lines of KEY=VALUE, such as extract.words=200, which override the preset.
        settings: Every setting, described. Each that you move from its default overrides both.
        until: The last stage to run.
        force: Stages to build again even though they are cached.
    """
    skip_backlog()
    chosen = settings_from_form(preset, settings, changes)
    request = TrainingRequest(source, chosen, store, name, until, force)
    with running(store, name, source, chosen.compute, force) as run:
        pinned = retried("pin-inputs", lambda: _pin_inputs(run, request))
        return run.mending(lambda: _walk(run, request, pinned))


def _pin_inputs(run: Runner, request: TrainingRequest) -> Source:
    for model in request.pretrained_models:
        run.commit_of(model)
    return pin(request.source, request.settings.clean.columns)


def _walk(run: Runner, request: TrainingRequest, source: Source) -> Outcome:
    made: dict[str, Ref] = {}
    decision = None
    for stage, made[stage] in pipeline(run, source, request.settings):
        if stage == request.until:
            break
        if stage == "split":
            retried("check-drift", _promotion(run, request, made).check_drift)
    if "promote" in request.stages:
        decision = _promote(run, _promotion(run, request, made), made["bundle"])
    stages = {stage.name: stage for stage in run.record.run.stages}
    return Outcome.of(run.store, [stages[name] for name in request.stages], made, decision)


def _promotion(run: Runner, request: TrainingRequest, made: dict[str, Ref]) -> Promotion:
    corpus = {"papers": made["clean"], "splits": made["split"]}
    return Promotion(run.store, request.name, request.settings.promotion, corpus)


def _promote(run: Runner, promotion: Promotion, model: Ref) -> Decision:
    def summarize(request: Request, bundle: Ref | None) -> Ref:
        return run(SUMMARIZE, request, **promotion.corpus, **({"model": bundle} if bundle else {}))

    def decide() -> tuple[Decision, StageRun]:
        decision, is_new = promotion.decide(model, summarize, run.record.run)
        show_decision(decision, promotion.name)
        url = run.store.backend.url_of(f"registry/{promotion.name}")
        return decision, StageRun(name="promote", status="built" if is_new else "cached", url=url)

    return run.step("promote", decide, after=[model])
