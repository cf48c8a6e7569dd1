"""The functions of the Python API."""

import os
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

from extabs_core.defaults import DEFAULT_STORE
from extabs_core.document import Document, Reject
from extabs_core.errors import ExtabsError, InputError
from extabs_core.evaluation.pairs import Text, score_texts
from extabs_core.evaluation.scores import Scores
from extabs_core.registry.lookup import default_name
from extabs_core.settings.loading import checked, columns_from
from extabs_core.sources import document_from_text, read_documents
from extabs_core.store.store import Store
from extabs_core.summarizing import loading
from extabs_core.summarizing.batch import summarize_documents
from extabs_core.summarizing.choosing import checked_budget
from extabs_core.summarizing.summarizer import Model, Summarizer
from extabs_core.summarizing.summary import Evidence, Method, Summary

__all__ = [
    "Document",
    "Evidence",
    "ExtabsError",
    "InputError",
    "Model",
    "Reject",
    "Scores",
    "Summary",
]

Location = str | os.PathLike[str]


def read(source: Location, *, columns: Mapping[str, str] | None = None) -> Document:
    """The one document in a file, a LaTeX folder or an archive."""
    found = list(islice(read_all(source, columns=columns), 2))
    if len(found) != 1:
        raise InputError(f"{source} holds {'several' if found else 'no'} documents. Use read_all.")
    if isinstance(found[0], Reject):
        raise InputError(str(found[0]))
    return found[0]


def read_all(
    source: Location, *, columns: Mapping[str, str] | None = None
) -> Iterator[Document | Reject]:
    """Every document of a source, streamed. `columns` names the id, title, text or abstract."""
    mapping = columns_from([f"{part}={name}" for part, name in (columns or {}).items()])
    return read_documents(os.fspath(source), mapping)


def load_model(
    model: Location | None = None, *, store: Location | None = None, device: str = "auto"
) -> Model:
    """A name's champion, or the model in a folder or at a URL; by default the store's champion."""
    url = os.fspath(store or os.environ.get("EXTABS_STORE") or DEFAULT_STORE)
    if isinstance(model, os.PathLike):  # `Path("./mine")` is a folder, though it prints as a name.
        model = os.fspath(Path(model).expanduser().absolute())
    name = model or default_name(Store(url))
    if name is None:
        raise InputError(f"{url} has no champion. Train one with `extabs run`.")
    return loading.load_model(name, url, checked({"compute": {"device": device}}).compute.device)


def summarize(
    document: Document | str,
    *,
    model: Model | None = None,
    method: Method | None = None,
    words: int | None = None,
    sentences: int | None = None,
) -> Summary:
    """Summarize a document, or a string of text or Markdown. With no model, by `salience`."""
    if not isinstance(model, Model | None):
        raise InputError(f"summarize takes a loaded model: model=extabs.load_model({model!r}).")
    summarizer = Summarizer(model, method, checked_budget(words, sentences))
    given = document if isinstance(document, Document) else _from_text(document)
    (result,) = summarize_documents(summarizer, [given])
    if isinstance(result, Reject):
        raise InputError(str(result))
    return result[1]


def score(predictions: Sequence[Text], references: Sequence[Text]) -> Scores:
    """Mean ROUGE of summaries, each a string or a list of sentences, against their references."""
    if isinstance(predictions, str) or isinstance(references, str):
        raise InputError("score takes lists of summaries: put a single one in a list.")
    return score_texts(predictions, references)


def _from_text(text: str) -> Document:
    # A path would be "summarized" as the one sentence that it is.
    is_prose = isinstance(text, str) and len(text.split(maxsplit=1)) > 1
    if not is_prose or os.path.exists(text):  # noqa: PTH110 - pathlib raises on a long name
        raise InputError("summarize takes a Document or a paper's text. Pass a path to read first.")
    return document_from_text(text)
