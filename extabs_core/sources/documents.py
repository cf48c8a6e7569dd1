"""Items to documents."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import PurePosixPath

from extabs_core.document import Document, Reject
from extabs_core.errors import UnreadableError
from extabs_core.readers.assemble import assemble
from extabs_core.readers.decoding import check_one_encoding
from extabs_core.readers.draft import Draft
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.readers.records import content_id, parse_row, read_record
from extabs_core.settings.reading import Columns
from extabs_core.sources.entries import Entry
from extabs_core.sources.formats import FORMATS, PaperFile, text_format
from extabs_core.sources.item import Item, LatexFiles, too_large
from extabs_core.sources.listing import list_source
from extabs_core.sources.walk import iter_items, walk

_USUAL_COLUMNS = Columns()


def read_documents(source: str, columns: Columns = _USUAL_COLUMNS) -> Iterator[Document | Reject]:
    """Every document of `source`, in constant memory. `-` is standard input."""
    if source == "-":
        items = walk([Entry(PurePosixPath("stdin"), 0, lambda: sys.stdin.buffer)], columns)
    else:
        items = iter_items(list_source(source), columns)
    return map(partial(read_item, columns=columns), items)


def read_item(item: Item, columns: Columns) -> Document | Reject:
    if isinstance(item.content, Reject):
        return item.content
    try:
        draft = _draft(item.format, item.content, columns)
        draft.id = draft.id or item.name
        return assemble(draft)
    except UnreadableError as error:
        return Reject(item.where, error.reason, error.detail)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        # One odd paper must not end a run over a corpus.
        detail = f"The reader failed on it ({error!r:.200}). Try the paper in another format."
        return Reject(item.where, "reader failure", detail)


def document_from_text(text: str) -> Document:
    """Plain text or Markdown as a document. Raises UnreadableError where it has no body."""
    if len(text) > MAX_DOCUMENT_BYTES:
        raise too_large()
    draft = _draft(text_format(text), text.encode(errors="replace"), _USUAL_COLUMNS)
    draft.id = content_id([text])
    return assemble(draft)


def _draft(format: str, content: bytes | LatexFiles, columns: Columns) -> Draft:
    if isinstance(content, LatexFiles):
        from extabs_core.readers.latex import read_latex

        return read_latex(content.files, content.root)
    if isinstance(paper := FORMATS.get(format), PaperFile):
        return paper.read(content)
    check_one_encoding(content, "the row")
    return read_record(parse_row(content), columns)
