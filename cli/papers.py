"""`extabs read`, `summarize`, `score` and `predict`. None of them starts Prefect."""

import sys
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Argument, Exit, Option

from extabs.cli import options
from extabs.cli.console import note, print_json, print_table
from extabs_core.defaults import DEFAULT_STORE
from extabs_core.document import Document, Reject
from extabs_core.errors import InputError

if TYPE_CHECKING:
    from extabs_core.settings.corpus import TextSettings
    from extabs_core.summarizing.summary import Summary

T = TypeVar("T")

_SAVING_A_PAGE = "To save the page, redirect it: extabs summarize --html paper.pdf > paper.html"

Files = Annotated[
    list[str], Argument(metavar="FILE...", help="Papers, folders or tables; - is standard input.")
]
Columns = Annotated[
    list[str] | None,
    Option(
        "--column", metavar="PART=NAME", help="A table's column for id, title, text or abstract."
    ),
]


def read(
    files: Files,
    markers: Annotated[bool, Option("--markers", help="Show maths and floats as markers.")] = False,
    columns: Columns = None,
) -> None:
    """Print what was understood of each document, as a line of JSON."""
    from extabs_core.readers.records import to_record

    for document in _without_rejects(_documents(files, columns)):
        print_json(to_record(document, markers=markers))


def summarize(
    files: Files,
    model: Annotated[
        str | None, Option(metavar="NAME_OR_URL", help="By default, the store's champion.")
    ] = None,
    store: options.Store = DEFAULT_STORE,
    method: Annotated[
        str | None, Option(help="lead, lexrank, salience, extract or abstract.")
    ] = None,
    words: Annotated[int | None, Option(help="At most this many words.")] = None,
    sentences: Annotated[int | None, Option(help="This many sentences.")] = None,
    columns: Columns = None,
    as_json: options.Json = False,
    as_html: Annotated[
        bool, Option("--html", help="Print a page that shows each summary's evidence in its paper.")
    ] = False,
) -> None:
    """Summarize papers with the store's champion or, where there is none, with no model."""
    from extabs_core.summarizing.batch import summarize_documents
    from extabs_core.summarizing.choosing import choose_summarizer

    if as_html:
        _check_page_request(files, as_json)
    summarizer = choose_summarizer(model, store, method, words=words, sentences=sentences)
    results = summarize_documents(summarizer, _documents(files, columns))
    if as_html:
        _print_page(_without_rejects(results), summarizer.text)
        return
    for document, summary in _without_rejects(results):
        if as_json:
            print_json(summary.to_json())
        else:
            _print_summary(document, summary)


def score(
    predictions: Annotated[Path, Argument(help="A summary a line, or JSON Lines with article_id.")],
    references: Annotated[Path, Argument(help="The true summaries, in the same form.")],
    as_json: options.Json = False,
) -> None:
    """Score summaries against references with ROUGE."""
    from extabs_core.evaluation.pairs import score_files

    scores = score_files(predictions, references)
    if as_json:
        print_json(scores.model_dump())
        return
    rows = [
        (name, f"{getattr(scores, name):.2f}", f"{low:.2f} to {high:.2f}")
        for name, (low, high) in scores.intervals.items()
    ]
    print_table(["Measure", "F1", "95% interval"], rows)
    print(f"  {scores.papers} summaries, {scores.empty} of them empty. {scores.signature}")


def predict(
    files: Files,
    model: Annotated[str, Option(metavar="URL", help="What `extabs study citations` stored.")],
    columns: Columns = None,
    as_json: options.Json = False,
) -> None:
    """Predict each paper's citations, or whichever count the model was trained on."""
    from extabs_core.citations.predictor import load_predictor

    predictor = load_predictor(model)
    results = (
        one if isinstance(one, Reject) else predictor(one) for one in _documents(files, columns)
    )
    for prediction in _without_rejects(results):
        if as_json:
            print_json(prediction._asdict())
        else:
            print(
                f"{prediction.article_id}: {prediction.value:.1f} {prediction.column}", flush=True
            )


def _documents(files: list[str], columns: list[str] | None) -> Iterator[Document | Reject]:
    from extabs_core.files import reaching
    from extabs_core.settings.loading import columns_from
    from extabs_core.sources import read_documents

    mapping = columns_from(columns or ())
    for file in files:
        try:
            with reaching(file):
                for read in read_documents(file, mapping):
                    if isinstance(read, Document) and read.warnings:
                        note(f"Warning: {read.id}: {' '.join(read.warnings)}")
                    yield read
        except InputError as error:
            yield Reject(file, "unreadable source", str(error).removeprefix(f"{file}: "))


def _without_rejects(results: Iterable[T | Reject]) -> Iterator[T]:
    """Goes on past a bad document, then ends with their count and the status of wrong input."""
    done = rejected = 0
    for result in results:
        if isinstance(result, Reject):
            note(f"Error: {result}")
            rejected += 1
        else:
            yield result
            done += 1
    if done + rejected > 1:
        note(f"{done} done, {rejected} rejected.")
    if rejected:
        raise Exit(2)


def _check_page_request(files: list[str], as_json: bool) -> None:
    if as_json:
        raise InputError("--html and --json both print to standard output. Give only one of them.")
    for file in files:
        if file.lower().endswith((".html", ".htm")):
            raise InputError(
                f"{file}: --html takes no output path, and HTML is not read as a paper. "
                f"{_SAVING_A_PAGE}"
            )


def _print_page(results: Iterable[tuple[Document, "Summary"]], text: "TextSettings") -> None:
    from extabs_core.report.papers import papers_page

    papers: list[tuple[Document, Summary]] = []
    try:
        papers.extend(results)
    finally:  # A reject ends the command, but the other papers still get their page.
        if papers:
            print(papers_page(papers, text), flush=True)
            if sys.stdout.isatty():
                note(_SAVING_A_PAGE)


def _print_summary(document: Document, summary: "Summary") -> None:
    # The heading goes to the terminal alone, so that a redirected summary is just its text.
    if sys.stdout.isatty():
        print(f"{document.title or document.id}\n\n{textwrap.fill(summary.text, 100)}\n")
    else:
        print(summary.text, flush=True)
