"""Passages: lines of one column that are set alike and close together."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from extabs_core.readers.outline import CAPTION, RUN_IN_LABEL, is_well_known
from extabs_core.readers.pdf.columns import Column
from extabs_core.readers.pdf.glyphs import Font
from extabs_core.readers.pdf.lines import Line
from extabs_core.text.sentences import ENDS_SENTENCE

BULLET = re.compile(r"[•◦▪▸►‣●■\uf0a7\uf0b7] ?")
_EQUATION_NUMBER = re.compile(r"\([A-Z]?\.?\d{1,3}(?:\.\d+)?[a-z]?\)$")
_WORDS = re.compile(r"\b[^\W\d_][a-z]+")


class BodyStyle(NamedTuple):
    """How the paper's ordinary text is set."""

    font: Font
    leading: float
    """The distance between baselines, in ems."""


@dataclass
class Passage:
    lines: list[Line]
    column: Column

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @cached_property
    def font(self) -> Font:
        return Counter(line.font for line in self.lines for _ in line.text).most_common(1)[0][0]

    @property
    def indent(self) -> float:
        """In ems."""
        return (min(line.left for line in self.lines) - self.column.left) / self.font.size

    def is_full(self, line: Line) -> bool:
        """Whether `line` is wrapped at the margin, be that straight or ragged."""
        return self.column.right - line.right < 0.2 * (self.column.right - self.column.left)


def same_size(first: Font, second: Font) -> bool:
    return abs(first.size - second.size) < 0.04 * second.size


def word_share(text: str) -> float:
    """How much of `text` is words, as against symbols and numbers."""
    return sum(map(len, _WORDS.findall(text))) / max(1, len(text) - text.count(" "))


def is_tabular(line: Line) -> bool:
    """Justified text has wide spaces too, but then all its spaces are wide, and none very."""
    wide = [gap for gap in line.gaps if gap > 1.4]
    is_justified = len(line.gaps) == line.text.count(" ") and word_share(line.text) > 0.7
    if is_justified and len(wide) > 1 and max(wide) < 1.2 * min(wide) < 3.5:
        return False
    return len(wide) > 1 or max(wide, default=0) > 2.5


def has_equation_number(line: Line) -> bool:
    return bool(line.gaps and _EQUATION_NUMBER.search(line.text) and word_share(line.text) < 0.7)


def find_body(columns: Sequence[Column]) -> BodyStyle:
    """The font of most running text; references and tables have few runs of plain words."""
    fonts: Counter[Font] = Counter()
    for column in columns:
        for line in column.lines:
            fonts[line.font] += 1 + 10 * len(re.findall(r" (?:the|is|we|that|are|to) ", line.text))
    [(font, _)] = fonts.most_common(1)
    steps = Counter(
        round((below.baseline - above.baseline) / font.size, 1)
        for column in columns
        for above, below in pairwise(column.lines)
        if above.font == below.font == font and len(above.text) > 25 and below.text[0].islower()
    )
    return BodyStyle(font, max(steps, key=steps.__getitem__, default=1.2))


def passages(column: Column, body: BodyStyle) -> Iterator[Passage]:
    passage = Passage(column.lines[:1], column)
    for line in column.lines[1:]:
        if _is_set_apart(passage, line, body) or _starts_anew(passage, line):
            yield passage
            passage = Passage([], column)
        passage.lines.append(line)
    yield passage


def _is_set_apart(passage: Passage, line: Line, body: BodyStyle) -> bool:
    last = passage.lines[-1]
    step = (line.baseline - last.baseline) / max(line.font.size, last.font.size)
    is_in_sentence = line.text[0].islower() and passage.is_full(last)
    if step > max(body.leading, 1.2) + (0.5 if is_in_sentence else 0.25):
        return True
    if _is_displayed(line, passage.column) != _is_displayed(last, passage.column):
        return True
    return not same_size(line.font, last.font) or is_tabular(line) != is_tabular(last)


def _is_displayed(line: Line, column: Column) -> bool:
    is_inset = line.left - column.left > 3 * line.font.size and word_share(line.text) < 0.3
    return has_equation_number(line) or (is_inset and ("=" in line.text or len(line.text) < 3))


def _starts_anew(passage: Passage, line: Line) -> bool:
    """A heading or a list item may follow with no more space than any line."""
    last = passage.lines[-1]
    is_finished = ENDS_SENTENCE.search(last.text) or not passage.is_full(last)
    if line.text[0].islower():
        return False
    if BULLET.match(line.text) or RUN_IN_LABEL.match(line.text):
        return True
    if len(passage.lines) <= 3 and all(above.is_bold for above in passage.lines):
        return not line.is_bold or bool(re.match(r"\d+\.\d", line.text))
    if len(passage.lines) == 1 and is_well_known(last.text):
        return True
    if len(passage.lines) == 1 and last.font != line.font and not passage.is_full(last):
        return bool(re.match(r"[\dA-Z][\d.]* [A-Z]", last.text))
    is_label = (
        line.bold_prefix > 2 and not last.is_bold and not CAPTION.match(passage.lines[0].text)
    )
    return bool(is_finished) and (is_label or is_well_known(line.text))
