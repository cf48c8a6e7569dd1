"""A page's characters with their fonts and places. The only module that talks to PDFium."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Generator, Iterator
from threading import Lock
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from extabs_core.errors import UnreadableError
from extabs_core.readers.limits import MAX_SENTENCES

_PDFIUM = Lock()  # PDFium is not thread-safe, even across documents.
_BOLD = re.compile(r"(?i:bold|black|demi|heavy|medi(?!um))|CMB|SF[BS]X|[-.T]BI?(?:\d*|\+\w+)$")
_ITALIC = re.compile(r"(?i:ital|obli)|(?:CM|SF)TI|[-.]It?$|TI$")
_LINE_END_HYPHEN = 2
_FEW_CHARACTERS = 200
_MANY_PAGES = 400
# TeX's bitmap fonts have no names and no Unicode, only these slots.
_TEX_SLOTS = {11: "ff", 12: "fi", 14: "ffi", 15: "ffl", 16: "“", 17: "”", 21: "–", 22: "—"}
_TEX_SLOTS |= {27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl"}


class Font(NamedTuple):
    name: str
    size: float
    bold: bool
    italic: bool


class Glyph(NamedTuple):
    """Positions are in points, with the text upright and `baseline` growing down the page."""

    text: str
    font: Font
    left: float
    right: float
    baseline: float
    after_space: bool


class Page(NamedTuple):
    glyphs: list[Glyph]
    is_scan: bool


def read_pages(data: bytes) -> Generator[Page, None, None]:
    with _PDFIUM:
        try:
            with pdfium.PdfDocument(data) as document:
                if len(document) > _MANY_PAGES:
                    _check_length(document)
                for page in document:
                    yield _read_page(page)
                    page.close()
        except pdfium.PdfiumError as error:
            raise _explain(error) from error


def _check_length(document: Any) -> None:
    """Plain text comes far sooner than glyphs do, so a book past the limit is refused by it."""
    sentences = 0
    for page in document:
        sentences += len(re.findall(r"[a-z]{3}\.\s+[A-Z]", page.get_textpage().get_text_bounded()))
        page.close()
        if sentences > MAX_SENTENCES:
            raise UnreadableError(
                "too long",
                f"The PDF has more than {MAX_SENTENCES:,} sentences. Split it into parts.",
            )


def _explain(error: Any) -> UnreadableError:
    if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
        return UnreadableError(
            "locked PDF", "The PDF is locked with a password. Save an unlocked copy and give that."
        )
    return UnreadableError(
        "damaged PDF", "The file is damaged or is not a PDF. Download or export it again."
    )


def _read_page(page: Any) -> Page:
    """Text at an angle to the rest, such as arXiv's stamp or an axis label, is left out."""
    text = page.get_textpage()
    found = list(_glyphs(text))
    turns = Counter(turn for turn, _ in found)
    upright = max(turns, key=turns.__getitem__, default=0)
    glyphs = [glyph for turn, glyph in found if turn == upright]
    return Page(glyphs, len(glyphs) < _FEW_CHARACTERS and _is_mostly_image(page))


def _is_mostly_image(page: Any) -> bool:
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > 0.6 * page.get_width() * page.get_height())


def _glyphs(text: Any) -> Iterator[tuple[int, Glyph]]:
    """Each glyph, and the angle in degrees at which it is written."""
    handle, box = text.raw, raw.FS_RECTF()
    run, after_space = None, False
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if 0xD800 <= code < 0xDC00:
            code = _beyond_16_bits(code, raw.FPDFText_GetUnicode(handle, index + 1))
        if code in (0, 9, 10, 13, 32, 0xA0) or code > 0x10FFFF or 0xDC00 <= code < 0xE000:
            after_space |= 0 < code < 0xDC00 or code > 0x10FFFF
            continue
        # The characters of one text object share a font and a baseline.
        owner = bytes(raw.FPDFText_GetTextObject(handle, index))
        if owner != run:
            run, (font, turn, baseline) = owner, _setting(handle, index)
            cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        ends = box.left * cos + box.bottom * sin, box.right * cos + box.top * sin
        yield turn, Glyph(_character(code, font), font, min(ends), max(ends), baseline, after_space)
        after_space = False


def _beyond_16_bits(high: int, low: int) -> int:
    """PDFium gives the two halves apart. An italic or bold letter of maths becomes a plain one."""
    whole = f"{high:c}{low:c}".encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return ord(unicodedata.normalize("NFKC", whole)[0])


def _character(code: int, font: Font) -> str:
    if code in (_LINE_END_HYPHEN, 0xAD, 0xFFFE):
        return "-"
    return chr(code) if code > 31 else "" if font.name else _TEX_SLOTS.get(code, "")


def _setting(handle: Any, index: int) -> tuple[Font, int, float]:
    """A character's font, angle and baseline."""
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(handle, index, matrix)
    raw.FPDFText_GetCharOrigin(handle, index, x, y)
    buffer = ctypes.create_string_buffer(256)
    raw.FPDFText_GetFontInfo(handle, index, buffer, len(buffer), None)
    name = re.sub(r"^[A-Z]{6}\+", "", buffer.value.decode("latin-1"))
    size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
    turn = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360
    baseline = x.value * math.sin(math.radians(turn)) - y.value * math.cos(math.radians(turn))
    bold, italic = bool(_BOLD.search(name)), bool(_ITALIC.search(name))
    return Font(name, max(1.0, round(size, 1)), bold, italic), turn, baseline
