"""The flow of the citation study: the same predictor on the full text and on summaries of it."""

from collections.abc import Sequence

from prefect import flow

from extabs.flows.outcome import StudyOutcome
from extabs.flows.pipeline import pipeline
from extabs.flows.request import CitationStage
from extabs.flows.rows import attempt, reach
from extabs.tasks.citations.cross_validate import CROSS_VALIDATE, Trial
from extabs.tasks.citations.encode import ENCODE
from extabs.tasks.citations.select import SELECT
from extabs.tasks.citations.tabulate import TABULATE_CITATIONS, Rows
from extabs.tasks.citations.target import TARGET, require_abstracts
from extabs.tasks.citations.train_predictor import TRAIN_PREDICTOR
from extabs.tasks.clean import CLEAN, Cleaning
from extabs.tasks.runner import Runner, retried, running
from extabs.tasks.scan import SCAN, Source, pin
from extabs.tasks.showing import show_study
from extabs_core.citations.predictor import Design
from extabs_core.defaults import DEFAULT_NAME
from extabs_core.settings.loading import Preset, checked, settings_from_form
from extabs_core.settings.pipeline import Settings
from extabs_core.store.manifest import Ref
from extabs_core.studies.citations import Citations, Row, Setup, setups

Made = dict[str, Ref]


@flow(name="extabs-citations", persist_result=False)
def citations(
    source: str,
    store: str,
    name: str = DEFAULT_NAME,
    preset: Preset | None = None,
    changes: Sequence[str] = (),
    settings: Settings | None = None,
    force: Sequence[CitationStage] = (),
) -> StudyOutcome:
    """Predict a numeric column from the full text and from summaries, and compare.

    Args:
        source: The papers, with a column of counts: a file, a folder or an s3:// URL.
        store: Where artifacts are kept: a folder or an s3:// URL.
        name: The name under which the run is listed. A study promotes nothing.
        preset: The settings to start from.
        changes: Lines of KEY=VALUE, such as citations.target.column=views.
        settings: Every setting, described. Each that you move from its default overrides both.
        force: Stages to build again even though they are cached.
    """
    # Whom a paper cites, and from which years, is much of what predicts its own citations.
    chosen = settings_from_form(preset, settings, ["clean.text.citations=true", *changes])
    with running(store, name, source, chosen.compute, force) as run:
        pinned = retried("pin-inputs", lambda: pin(source, chosen.clean.columns))
        return run.mending(lambda: _study(run, pinned, chosen))


def _study(run: Runner, source: Source, s: Settings) -> StudyOutcome:
    papers = run(CLEAN, Cleaning(**dict(s.clean), for_training=False), source=run(SCAN, source))
    corpus = {"papers": papers, "targets": run(TARGET, s.citations.target, papers=papers)}
    rows, results = [], dict(corpus)
    for number, setup in enumerate(setups(s.citations)):
        made, failure = attempt(setup.name, _row, run, source, s, setup, corpus)
        rows.append(Row(name=setup.name, published_r2=setup.published_r2, failure=failure))
        results |= {f"{number}-{kind}": ref for kind, ref in (made or {}).items()}
        if setup.name == s.citations.predictor:
            predictor = made and made["predictor"]
    table = Rows(column=s.citations.target.column, seeds=s.citations.seeds, rows=tuple(rows))
    tabulated = run(TABULATE_CITATIONS, table, **results)
    outcome = StudyOutcome.of(run.store, Citations, tabulated, predictor or None)
    show_study(outcome.study, run.record.run.name)
    return outcome


def _row(run: Runner, source: Source, s: Settings, setup: Setup, corpus: Made) -> Made:
    study, papers, made = s.citations, corpus["papers"], {}
    features = {"targets": corpus["targets"]} | ({"papers": papers} if setup.input else {})
    if setup.input and setup.input.abstract:
        require_abstracts(run.store.manifest(corpus["targets"]))
    if setup.input and setup.learner.kind == "schubert":
        run.commit_of(study.encoder.model)  # Fail before any sentence is chosen.
        chooser = {"extractor": _trees(run, source, s)} if setup.input.body == "extractor" else {}
        made["selections"] = run(SELECT, setup.input, papers=papers, **chooser)
        made["vectors"] = features["vectors"] = run(ENCODE, study.encoder, papers=papers, **made)
    trial = Trial(learner=setup.learner, seeds=study.seeds)
    made["predictions"] = run(CROSS_VALIDATE, trial, **features)
    if setup.input and setup.name == study.predictor:
        design = Design(
            learner=setup.learner,
            input=setup.input,
            text=s.clean.text,
            column=study.target.column,
            chunk_tokens=study.encoder.tokens,
        )
        made["predictor"] = run(TRAIN_PREDICTOR, design, **features)
        run.store.keep(made["predictor"], "This is a trained predictor.")
    return made


def _trees(run: Runner, source: Source, s: Settings) -> Ref:
    """Only the trees give an out-of-fold view of the papers that they learnt from."""
    trees = checked(
        s.model_dump(exclude={"extractor"}), {"extractor": {"trees": s.extractor.trees}}
    )
    return reach("train-extractor", pipeline(run, source, trees))
