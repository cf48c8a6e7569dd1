"""One row of a table as a document, and a document as a row."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from extabs_core.document import Document, Sentence
from extabs_core.errors import UnreadableError
from extabs_core.readers.columns import column_key, find_parts, missing_column
from extabs_core.readers.decoding import decode
from extabs_core.readers.draft import Draft, DraftSection
from extabs_core.readers.length import check_rough_length
from extabs_core.readers.record_shapes import iter_paragraphs, paragraphs, sections, unpack
from extabs_core.readers.record_text import Cleaner, is_tokenized, without_markdown
from extabs_core.settings.reading import Columns

_ABSTRACT_LABEL = re.compile(r"\A\s*abstract\s*[:.\n—]\s*", re.IGNORECASE)


def parse_row(data: bytes) -> dict[str, Any]:
    try:
        row = json.loads(decode(data), strict=False, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        detail = (
            f"The row is not valid JSON ({error}). Give each line one whole object, and no more."
        )
        raise UnreadableError("malformed row", detail) from error
    if not isinstance(row, dict):
        raise UnreadableError("malformed row", 'The row is not an object, as in {"text": "..."}.')
    return row


def read_record(row: Mapping[str, Any], columns: Columns) -> Draft:
    parts = find_parts(row, columns)
    if "text" not in parts:
        raise missing_column("text", columns.text, list(row))
    cells = {part: unpack(row[name]) for part, name in parts.items()}
    check_rough_length(iter_paragraphs(cells["text"]))
    cleaner = Cleaner(is_tokenized(iter_paragraphs(cells["text"])))
    if isinstance(cells["text"], str):
        draft = _read_string(cells["text"], cleaner)
    else:
        draft = _read_sections(cells, column_key(parts["text"]) == "sections", cleaner)
    _take_front_matter(draft, cells, cleaner)
    draft.repairs.update(cleaner.repairs)
    draft.id = _id(cells)
    draft.extra = _extra(row, parts)
    return draft


def to_record(document: Document, *, markers: bool = False) -> dict[str, Any]:
    """What `extabs read` prints, which is itself a valid source."""

    def texts(sentences: Iterable[Sentence]) -> list[str]:
        return [sentence.marked if markers else sentence.readable for sentence in sentences]

    record: dict[str, Any] = {
        "article_id": document.id,
        "title": document.title,
        "abstract_text": texts(document.abstract),
        "section_names": [section.title for section in document.sections],
        "sections": [texts(section.sentences) for section in document.sections],
    }
    if appendices := [place for place, part in enumerate(document.sections) if part.appendix]:
        record["appendices"] = appendices
    taken = set(map(column_key, record))
    return record | {k: v for k, v in document.extra.items() if column_key(k) not in taken}


def content_id(texts: list[str]) -> str:
    """An id for a document that has none. It does not depend on the table's format."""
    characters = "".join(texts).encode(errors="replace").translate(None, b" \t\r\n")
    return hashlib.sha256(characters).hexdigest()[:16]


def _read_string(body: str, cleaner: Cleaner) -> Draft:
    from extabs_core.readers.plain import read_plain

    if cleaner.tokenized:
        return Draft(sections=[DraftSection("", cleaner.paragraphs([body]))])
    return read_plain(cleaner.without_corpus_tags(body).replace("\r\n", "\n").replace("\r", "\n"))


def _read_sections(cells: Mapping[str, Any], is_sectioned: bool, cleaner: Cleaner) -> Draft:
    titles = cells.get("section_names")
    titles = titles.split("\n") if isinstance(titles, str) else _as_list(titles)
    appendices = {place for place in _as_list(cells.get("appendices")) if isinstance(place, int)}
    draft = Draft()
    for place, part in enumerate(sections(cells["text"], titles, is_sectioned)):
        title, texts = cleaner.line(part.title), cleaner.paragraphs(part.paragraphs)
        draft.sections.append(DraftSection(title, texts, place in appendices))
    if is_sectioned and titles and len(titles) != len(draft.sections):
        draft.warnings.append(
            f"The row has {len(titles)} section names for {len(draft.sections)} sections, "
            "so some titles may be wrong."
        )
    return draft


def _take_front_matter(draft: Draft, cells: Mapping[str, Any], cleaner: Cleaner) -> None:
    """The columns win over a title and an abstract that were found inside the text."""
    title = cells.get("title")
    title = str(title) if isinstance(title, int | float) else " ".join(paragraphs(title))
    draft.title = without_markdown(cleaner.line(title)).strip() or draft.title
    if abstract := list(filter(str.strip, paragraphs(cells.get("abstract")))):
        draft.repairs["repeated abstract"] += bool(draft.abstract)
        abstract[0] = _ABSTRACT_LABEL.sub("", abstract[0])
        draft.abstract = [without_markdown(text) for text in cleaner.paragraphs(abstract)]


def _id(cells: Mapping[str, Any]) -> str:
    given = cells.get("id")
    if isinstance(given, float) and given.is_integer():  # pandas, where any id is missing
        given = int(given)
    if given is not None and str(given).strip():
        return str(given)
    return content_id(paragraphs([cells.get("title"), cells["text"]]))


def _extra(row: Mapping[str, Any], parts: Mapping[str, str]) -> dict[str, Any]:
    used = {name for part, name in parts.items() if part != "split"}
    # The arXiv corpus holds its body twice.
    kept = (name for name in row if name not in used and column_key(name) != "articletext")
    return {name: row[name] for name in kept}


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
