"""PDF: glyphs become lines, columns and passages, and those become headings and paragraphs."""

from collections.abc import Iterator, Sequence
from contextlib import closing

from extabs_core.errors import UnreadableError
from extabs_core.readers.draft import Draft
from extabs_core.readers.outline import Block, Heading, outline
from extabs_core.readers.pdf.columns import Column, read_columns
from extabs_core.readers.pdf.flow import thread
from extabs_core.readers.pdf.glyphs import read_pages
from extabs_core.readers.pdf.headings import find_title
from extabs_core.readers.pdf.lines import Line, pieces
from extabs_core.readers.pdf.margins import without_margins
from extabs_core.readers.pdf.passages import find_body, passages
from extabs_core.readers.pdf.structure import find_parts, tag_appendices
from extabs_core.readers.wrapping import Unwrapper

_OCR = "Add a text layer with an OCR tool such as ocrmypdf, or give the paper's source."


def read_pdf(data: bytes) -> Draft:
    """Raises UnreadableError for a file that is locked, damaged or has no text to read."""
    pages, scans = _read(data)
    columns = list(read_columns(without_margins(pages)))
    _check_legible(columns, is_scanned=bool(scans) and scans >= 0.9 * len(pages))
    draft = _draft(columns)
    if scans:
        draft.warnings.append(
            f"{scans} of the PDF's {len(pages)} pages are scanned images and were not read. {_OCR}"
        )
    draft.warnings += _loss_warnings(draft, columns)
    return draft


def _read(data: bytes) -> tuple[list[list[Line]], int]:
    """Each page's text, and how many pages are scans."""
    pages, scans = [], 0
    with closing(read_pages(data)) as reader:
        for page in reader:
            pages.append(pieces(page.glyphs))
            scans += page.is_scan
    return pages, scans


def _check_legible(columns: Sequence[Column], *, is_scanned: bool) -> None:
    if is_scanned or not columns:
        raise UnreadableError("scanned PDF", f"The PDF has no text: it is scanned or blank. {_OCR}")
    text = "".join(line.text for column in columns for line in column.lines)
    if sum(map(str.isalpha, text)) < 0.25 * len(text):
        raise UnreadableError(
            "garbled PDF", f"The PDF's fonts do not say which letters they draw. {_OCR}"
        )


def _draft(columns: Sequence[Column]) -> Draft:
    body = find_body(columns)
    found = [passage for column in columns for passage in passages(column, body)]
    title = find_title(found, body)
    flow = thread(find_parts([passage for passage in found if passage is not title], body), body)
    unwrapper = Unwrapper("\n".join(passage.text for passage in found))
    blocks = [_unwrapped(block, unwrapper) for block in flow.blocks]
    draft = outline(blocks, title=unwrapper.unwrap(title.text) if title else "")
    draft.repairs += flow.repairs
    tag_appendices(draft.sections)
    return draft


def _unwrapped(block: Block, unwrapper: Unwrapper) -> Block:
    if isinstance(block, Heading):
        return block._replace(text=unwrapper.unwrap(block.text))
    return unwrapper.unwrap(block)


def _loss_warnings(draft: Draft, columns: Sequence[Column]) -> Iterator[str]:
    printed = sum(len(line.text) for column in columns for line in column.lines)
    kept = sum(len(paragraph) for section in draft.sections for paragraph in section.paragraphs)
    if kept < printed / 2:
        yield (
            f"Only {kept / printed:.0%} of the PDF's text was read as prose; the rest looked like "
            "tables, figures or notes. If that is wrong, give the paper's source."
        )
