"""From glyphs to pieces of lines, and from the pieces on one baseline to a line."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise, takewhile
from unicodedata import normalize

from extabs_core.readers.pdf.glyphs import Font, Glyph
from extabs_core.text.superscripts import SUPERSCRIPTS

_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT_REACH = 100  # PDFium may move an accent to the end of its line.
_END_OF_PROOF = " □■∎✷"
_SUPERSCRIPTS = str.maketrans(SUPERSCRIPTS)
_NOTE_MARK = re.compile(r"[\d,–\-−∗*†‡§ ]+")
_LOOSE_NOTE_MARK = re.compile(r"(?<=[a-z][.,;:])[⁰¹²³⁴-⁹]+(?= |$)")
_BEFORE_NOTE_MARK = re.compile(r"(?:[A-Za-z]{4}|[.,;:?!”’\"%]|\w{3}\))$")

# In ems.
_WORD_GAP = 0.17
_PIECE_GAP = 0.85  # Narrower than any gutter between columns.


@dataclass(frozen=True, slots=True)
class Line:
    """Text on one baseline."""

    text: str
    font: Font
    """The font of most of it."""
    left: float
    right: float
    baseline: float
    bold_prefix: int
    """How many of its first characters are bold."""
    italic_prefix: int
    gaps: tuple[float, ...] = ()
    """The wide spaces in it, in ems."""

    @property
    def is_bold(self) -> bool:
        return self.bold_prefix >= len(self.text.rstrip(".:"))


def pieces(glyphs: Sequence[Glyph]) -> list[Line]:
    """Stretches of text with no wide space, so that none reaches into the next column."""
    runs: list[list[Glyph]] = []
    for glyph in _shrink_drop_caps(_with_accents(glyphs)):
        if runs and _continues(runs[-1][-1], glyph):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    return [piece for piece in map(_piece, runs) if piece.text]


def rows(parts: Iterable[Line]) -> list[list[Line]]:
    """The pieces that share a baseline, from top to bottom and left to right."""
    found: list[list[Line]] = []
    anchor = None
    for piece in sorted(parts, key=lambda piece: piece.baseline):
        if anchor and piece.baseline - anchor.baseline < 0.5 * _em(anchor.font, piece.font):
            found[-1].append(piece)
            anchor = max(anchor, piece, key=lambda piece: len(piece.text))
        else:
            found.append([anchor := piece])
    return [sorted(row, key=lambda piece: piece.left) for row in found]


def merge(row: Sequence[Line]) -> Line:
    main = max(row, key=lambda piece: _weight(len(piece.text), piece.font))
    gaps = [(after.left - before.right) / main.font.size for before, after in pairwise(row)]
    texts = [" " * (gap > _WORD_GAP) + p.text for gap, p in zip([0, *gaps], row, strict=True)]
    bold = 0
    for piece, text in zip(row, texts, strict=True):
        bold += piece.bold_prefix and piece.bold_prefix + len(text) - len(piece.text)
        if not piece.is_bold:
            break
    right = max(piece.right for piece in row)
    wide = tuple(gap for gap in gaps if gap > _PIECE_GAP)
    text = _LOOSE_NOTE_MARK.sub("", "".join(texts))
    return replace(
        row[0],
        text=text,
        font=main.font,
        right=right,
        baseline=main.baseline,
        bold_prefix=bold,
        gaps=wide,
    )


def _em(first: Font, second: Font) -> float:
    """The larger size, as for a superscript; but tiny type, such as a line number, reaches less."""
    return min(max(first.size, second.size), 1.5 * min(first.size, second.size))


def _weight(length: int, font: Font) -> float:
    """Size counts, so that a line with many subscripts is not taken for small print."""
    return length * min(font.size, 12) ** 4


def _continues(last: Glyph, glyph: Glyph) -> bool:
    em = _em(last.font, glyph.font)
    is_level = abs(glyph.baseline - last.baseline) < 0.75 * em
    return is_level and -1.5 * em < glyph.left - last.right < _PIECE_GAP * em


def _shrink_drop_caps(glyphs: Iterable[Glyph]) -> list[Glyph]:
    """A capital that is two lines tall belongs to the word at its top."""
    found = list(glyphs)
    for at, (capital, glyph) in enumerate(pairwise(found)):
        size = capital.font.size
        if size > 2 * glyph.font.size and capital.text.isupper() and glyph.text.isalpha():
            is_beside = abs(glyph.left - capital.right) < size / 3
            if is_beside and 0 < capital.baseline - glyph.baseline < size:
                found[at] = glyph._replace(text=capital.text, left=capital.left, right=glyph.left)
                found[at + 1] = glyph._replace(after_space=False)
    return found


def _with_accents(glyphs: Sequence[Glyph]) -> Iterator[Glyph]:
    """TeX draws `ü` as two glyphs, one over the other."""
    marks: dict[int, str] = {}
    used = set()
    for at, accent in enumerate(glyphs):
        if accent.text in _ACCENTS:
            nearby = range(max(0, at - _ACCENT_REACH), min(len(glyphs), at + _ACCENT_REACH))
            if (base := next((n for n in nearby if _bears(glyphs[n], accent)), None)) is not None:
                marks[base] = _ACCENTS[accent.text]
                used.add(at)
    for at, glyph in enumerate(glyphs):
        if at in marks:
            yield glyph._replace(text=normalize("NFC", glyph.text.replace("ı", "i") + marks[at]))
        elif at not in used:
            yield glyph


def _bears(letter: Glyph, accent: Glyph) -> bool:
    is_under = letter.left < (accent.left + accent.right) / 2 < letter.right
    is_level = abs(letter.baseline - accent.baseline) < 0.6 * letter.font.size
    return is_under and is_level and letter.text.isalpha() and letter.text not in _ACCENTS


def _piece(run: list[Glyph]) -> Line:
    settings = Counter((glyph.font, glyph.baseline) for glyph in run)
    font, baseline = max(settings, key=lambda key: _weight(settings[key], key[0]))
    text = _text(run, font, baseline)
    if text.isupper():  # Small capitals are smaller capitals.
        size = max(glyph.font.size for glyph in run)
        font = font._replace(size=size) if size < 1.5 * font.size else font
    bold = len(_text(list(takewhile(lambda glyph: glyph.font.bold, run)), font, baseline))
    italic = len(_text(list(takewhile(lambda glyph: glyph.font.italic, run)), font, baseline))
    return Line(text, font, run[0].left, max(glyph.right for glyph in run), baseline, bold, italic)


def _text(run: list[Glyph], font: Font, baseline: float) -> str:
    """Raised digits after a word mark a note or a citation; after a symbol they are a power."""

    def is_raised(pair: tuple[Glyph, Glyph]) -> bool:
        glyph = pair[1]
        return baseline - glyph.baseline > 0.2 * font.size and glyph.font.size < 0.9 * font.size

    text = ""
    for raised, pairs in groupby(pairwise([*run[:1], *run]), is_raised):
        part = "".join(" " * _is_spaced(last, glyph) + glyph.text for last, glyph in pairs)
        if not raised:
            text += part
        elif not (_NOTE_MARK.fullmatch(part) and _BEFORE_NOTE_MARK.search(text[-4:])):
            text += part.translate(_SUPERSCRIPTS) if _NOTE_MARK.fullmatch(part) else part
    return text.strip().replace(". . .", "…").rstrip(_END_OF_PROOF)


def _is_spaced(last: Glyph, glyph: Glyph) -> bool:
    gap = (glyph.left - last.right) / max(last.font.size, glyph.font.size)
    # PDFium guesses a space before most superscripts.
    least = -0.15 if last.font.size == glyph.font.size else 0.1
    return gap > _WORD_GAP or (glyph.after_space and gap > least)
