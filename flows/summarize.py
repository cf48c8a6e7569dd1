"""The flow that summarizes a whole source, paying only for the papers that are new."""

from prefect import flow

from extabs.flows.backlog import skip_backlog
from extabs.tasks.clean import CLEAN, Cleaning
from extabs.tasks.runner import Runner, retried, running
from extabs.tasks.scan import SCAN, pin
from extabs.tasks.summarize import SUMMARIZE, Request
from extabs_core.defaults import DEFAULT_NAME
from extabs_core.errors import InputError
from extabs_core.registry.history import History
from extabs_core.settings.corpus import TextSettings
from extabs_core.settings.models import Budget
from extabs_core.settings.pipeline import ComputeSettings
from extabs_core.settings.reading import Columns
from extabs_core.store.manifest import Manifest
from extabs_core.store.record import Value
from extabs_core.store.runs import StageRun
from extabs_core.summarizing.bundle import read_bundle
from extabs_core.summarizing.summary import Method


class Summaries(Value):
    files: list[str]
    """The URLs of the Parquet files, one for each shard."""
    papers: int
    rejects: int
    stages: list[StageRun]


@flow(name="extabs-summarize", persist_result=False)
def summarize(
    source: str,
    store: str,
    name: str = DEFAULT_NAME,
    method: Method | None = None,
    budget: Budget | None = None,
    columns: Columns | None = None,
    compute: ComputeSettings | None = None,
) -> Summaries:
    """Summarize every paper of a source with a champion, and store the summaries as Parquet.

    Args:
        source: The papers: a file, a folder or an s3:// URL.
        store: The store that holds the model, and takes the summaries.
        name: The name whose champion is used.
        method: By default, the champion's own. lead, lexrank and salience need no model.
        budget: The length of a summary.
        columns: Where a table keeps each part of a document.
        compute: Where the work runs.
    """
    skip_backlog()
    request = Request(method=method, budget=budget or Budget())
    with running(store, name, source, compute or ComputeSettings()) as run:
        return run.mending(lambda: _walk(run, source, columns or Columns(), request))


def _walk(run: Runner, source: str, columns: Columns, request: Request) -> Summaries:
    model = retried("find-model", lambda: _champion(run)) if request.needs_model else None
    text = read_bundle(run.store, model).text if model else TextSettings()
    cleaning = Cleaning(columns=columns, text=text, for_training=False)

    scanned = run(SCAN, retried("pin-inputs", lambda: pin(source, columns)))
    papers = run(CLEAN, cleaning, source=scanned)
    written = run(SUMMARIZE, request, papers=papers, **({"model": model.ref} if model else {}))

    summaries, url_of = run.store.manifest(written), run.store.backend.url_of
    return Summaries(
        files=[url_of(f"{shard.path}/summaries.parquet") for shard in summaries.shards],
        papers=summaries.tables["summaries"].count,
        rejects=run.store.manifest(papers).tables["notes/rejects"].count,
        stages=list(run.record.run.stages),
    )


def _champion(run: Runner) -> Manifest:
    name = run.record.run.name
    if champion := History(run.store, name).champion:
        return run.store.manifest(champion.model)
    raise InputError(f"'{name}' has no champion in {run.store.url}. Use method=salience till then.")
