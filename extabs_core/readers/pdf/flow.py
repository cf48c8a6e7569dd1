"""Thread passages into paragraphs, past the floats, footnotes and page breaks between them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from extabs_core.readers.headings import classify
from extabs_core.readers.outline import RUN_IN_LABEL, TOP, Block, Heading, is_well_known
from extabs_core.readers.pdf.glyphs import Font
from extabs_core.readers.pdf.kinds import Kind
from extabs_core.readers.pdf.passages import BULLET, BodyStyle, Passage, same_size
from extabs_core.readers.pdf.structure import Part
from extabs_core.text.markers import CLOSE, span
from extabs_core.text.sentences import ENDS_SENTENCE

_FIRST_REFERENCE = re.compile(r"\[1\] (?:[A-Z]\. ?-?){1,3} ?[A-Z]|\[1\] [A-Z]\w+,? [A-Z]")
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹∗*†‡]+ ?(?:[A-Z][a-z]|A |http)")
_BEFORE_POINTER = re.compile(r"\b(?:in|see|and|of|from|to|by)$")
_NUMBERED_LEAD = re.compile(r"(?:\d+(?:\.\d+)+\.?|[a-z]\.) [A-Z][^.\n]{2,60}[.:] (?=[A-Z])")
_ITEM = re.compile(rf"{BULLET.pattern}|\d\d?[.)] (?=[A-Z])")
_DASHED_LEAD = re.compile(r"([A-Z][\w ]{3,40})\.? ?[—–] ?(?=[A-Z])")


@dataclass
class Flow:
    """The paper's headings and paragraphs so far; a paragraph keeps its line breaks."""

    body: BodyStyle
    blocks: list[Block] = field(default_factory=list)
    repairs: Counter[str] = field(default_factory=Counter)
    _paragraph: list[str] = field(default_factory=list)
    _floats: list[str] = field(default_factory=list)
    _last: Passage | None = None
    _section_font: Font | None = None
    _in_abstract: bool = False

    def add_heading(self, heading: Heading) -> None:
        self.end_paragraph()
        self.blocks.append(heading)
        if heading.level == TOP:
            self._section_font = None
            self._in_abstract = classify(heading.text) == "abstract"

    def add(self, passage: Passage, kind: Kind) -> None:
        if kind == "prose" or (kind == "caption" and self._points_at(passage)):
            self._add_prose(passage)
        elif kind == "caption":
            self.repairs["caption"] += 1
            self._floats.append(span("table" if passage.text[0] == "T" else "graph"))
        elif kind == "equation" and self._paragraph and not self._paragraph[-1].endswith(CLOSE):
            if not self._is_finished():
                self._paragraph.append(span("equation", passage.text.replace("\n", " ")))
        else:
            self.repairs["table or figure text"] += 1

    def end_paragraph(self) -> None:
        if self._paragraph:
            self.blocks += ["\n".join(self._paragraph), *self._floats]
        self._paragraph, self._floats = [], []

    def _add_prose(self, passage: Passage) -> None:
        if (label := RUN_IN_LABEL.match(passage.text)) and passage.text[0].isupper():
            self._add_labelled(passage, label)
        elif _FIRST_REFERENCE.match(passage.text) and self._is_finished():
            self.add_heading(Heading(TOP, "References"))
        elif _FOOTNOTE.match(passage.text) or not self._fits(passage.font):
            self.repairs["footnote or small print"] += 1
        else:
            self._leave_abstract(passage)
            self._append(passage, self._open(passage))

    def _add_labelled(self, passage: Passage, label: re.Match[str]) -> None:
        """Of the paragraphs that open with such a label, only the abstract is wanted."""
        if label[1].lower() == "abstract":
            self.add_heading(Heading(TOP, label[1]))
            self._append(passage, passage.text[label.end() :])

    def _append(self, passage: Passage, text: str) -> None:
        self._paragraph.append(text)
        self._last = passage
        self._section_font = self._section_font or passage.font

    def _fits(self, font: Font) -> bool:
        """Small type is a footnote, unless the section began in it, as abstracts and methods do."""
        if self._section_font is None or same_size(font, self._section_font):
            return font.size > 0.7 * self.body.font.size
        return font.size > 0.96 * self.body.font.size

    def _leave_abstract(self, passage: Passage) -> None:
        """A letter's body follows its abstract with no heading, but in another size."""
        font = self._section_font
        if self._in_abstract and font and not same_size(passage.font, font):
            self.add_heading(Heading(TOP, ""))

    def _open(self, passage: Passage) -> str:
        """End the paragraph before `passage` unless it runs on, and take off a run-in heading."""
        text = passage.text
        if (lead := _DASHED_LEAD.match(text)) and is_well_known(lead[1]):
            self.add_heading(Heading(TOP, lead[1]))
            return text[lead.end() :]
        if not self._runs_on(passage):
            self.end_paragraph()
            return _without_lead(passage)
        return text

    def _runs_on(self, passage: Passage) -> bool:
        if not self._paragraph or not self._last or BULLET.match(passage.text):
            return False
        if passage.text[0].islower():
            return not _NUMBERED_LEAD.match(passage.text)
        if self._paragraph[-1].endswith(CLOSE) or passage.lines[0].bold_prefix > 2:
            return False
        is_cut = self._last.is_full(self._last.lines[-1]) or self._last.text[-1].islower()
        is_abbreviation = self._last.text.endswith(("al.", "e.g.", "i.e.", "Fig.", "Eq.", "vs."))
        return is_cut and (is_abbreviation or not self._is_finished())

    def _is_finished(self) -> bool:
        return not self._paragraph or bool(ENDS_SENTENCE.search(self._paragraph[-1][-3:]))

    def _points_at(self, passage: Passage) -> bool:
        """`... as shown in` may be followed, at the top of the next column, by `Figure 2. It`."""
        if not self._last or not _BEFORE_POINTER.search(self._last.text[-6:]):
            return False
        is_plain = not passage.lines[0].bold_prefix and ":" not in passage.text[:12]
        is_first = passage.lines[0] is passage.column.lines[0]
        return is_plain and is_first and passage.font == self.body.font


def _without_lead(passage: Passage) -> str:
    """`Datasets. We use ...` loses its bold heading; `Foo is our ...` keeps its bold subject."""
    text = passage.text
    if numbered := _NUMBERED_LEAD.match(text):
        return text[numbered.end() :]
    start = item.end() if (item := _ITEM.match(text)) else 0
    end = _bold_length(passage) or _italic_length(passage)
    rest = text[end:].lstrip(".: \n")
    is_heading = 2 < end < 90 and rest[:1].isupper() and text[end] in ".: \n"
    return rest if is_heading else text[start:]


def _italic_length(passage: Passage) -> int:
    """Italics are a heading only where they are short and close with a stop."""
    lead = passage.text[: passage.lines[0].italic_prefix]
    is_heading = lead.endswith((".", ":")) and 2 < len(lead) < 50 and not lead.endswith("al.")
    return len(lead) if is_heading and not passage.font.italic else 0


def _bold_length(passage: Passage) -> int:
    length = 0
    for line in passage.lines:
        if not line.is_bold:
            return length + line.bold_prefix if line.bold_prefix else max(0, length - 1)
        length += len(line.text) + 1
    return 0


def thread(parts: Sequence[Part], body: BodyStyle) -> Flow:
    flow = Flow(body)
    for part in parts:
        if isinstance(part, Heading):
            flow.add_heading(part)
        else:
            flow.add(*part)
    flow.end_paragraph()
    return flow
