"""Reading and summarizing any number of documents, one result at a time."""

import logging
from collections.abc import Iterable, Iterator
from itertools import islice

from extabs_core.corpus.cleaning import NOT_LATIN, clean_body, is_latin
from extabs_core.corpus.paper import Body
from extabs_core.document import Document, Reject
from extabs_core.errors import UnreadableError
from extabs_core.summarizing.summarizer import Summarizer
from extabs_core.summarizing.summary import Summary

log = logging.getLogger(__name__)

_PAPERS_WRITTEN_AT_ONCE = 8


def summarize_documents(
    summarizer: Summarizer, documents: Iterable[Document | Reject]
) -> Iterator[tuple[Document, Summary] | Reject]:
    cleaned = (_cleaned(summarizer, document) for document in documents)
    size = _PAPERS_WRITTEN_AT_ONCE if summarizer.method == "abstract" else 1
    while batch := list(islice(cleaned, size)):
        ready = [one for one in batch if not isinstance(one, Reject)]
        summaries = iter(summarizer([one.id for one, _ in ready], [body for _, body in ready]))
        for one in batch:
            yield one if isinstance(one, Reject) else (one[0], next(summaries))


def _cleaned(summarizer: Summarizer, document: Document | Reject) -> tuple[Document, Body] | Reject:
    if isinstance(document, Reject):
        return document
    if not is_latin(document):
        log.warning("Warning: %s: %s", document.id, NOT_LATIN)
    try:
        return document, clean_body(document, summarizer.text)
    except UnreadableError as error:
        return Reject(document.id, error.reason, error.detail)
