"""Which passages are the title and the headings.

Every paper sets its top headings alike, so the look of `Introduction` or `References` gives away
the others, and keeps out a table's bold header or a numbered list.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from extabs_core.readers.headings import classify, strip_numbering
from extabs_core.readers.outline import CAPTION, RUN_IN_LABEL, TOP, Heading, is_prose, is_well_known
from extabs_core.readers.pdf.passages import BodyStyle, Passage, is_tabular, same_size

SUB = 2
_NUMBER = re.compile(r"(?:(\d\d?|[IVX]{1,4}(?=\.))|[A-Z](?=\.\d))((?:\.\d\d?)*)\.? +(?=\w)")
_MASTHEAD = re.compile(r"(?i)\b(?:journal|proceedings|arxiv|transactions|vol|doi)\b|^\w+ article$")
_MAIN_PART = re.compile(r"(?i)introduction|conclu|discussion|results|method|related|background")


class _Look(NamedTuple):
    font: str
    size: int
    capitals: bool


def find_title(passages: Sequence[Passage], body: BodyStyle) -> Passage | None:
    """The largest type at the head of the first page, other than the journal's name."""
    opening: list[Passage] = []
    for passage in passages:
        is_past = is_well_known(passage.text) and classify(passage.text) in ("abstract", "body")
        if passage.column.page != passages[0].column.page or (is_past and opening):
            break
        is_named = _MASTHEAD.search(passage.text) or is_well_known(passage.text)
        if 3 < len(passage.text) < 300 and _stands_out(passage, body) and not is_named:
            opening.append(passage)
    largest = max((passage.font.size for passage in opening), default=0)
    large = [p for p in opening if p.font.size >= max(0.93 * largest, 0.95 * body.font.size)]
    return next((p for p in large if len(p.text.split()) > 3), large[0] if large else None)


def find_headings(passages: Sequence[Passage], body: BodyStyle) -> dict[int, Heading]:
    """The headings, by their place among `passages`."""
    candidates = {at: p for at, p in enumerate(passages) if _may_be_heading(p, body)}
    top = _top_look(list(candidates.values()), body)
    headings = {}
    for at, passage in candidates.items():
        if (level := _level(passage, top, body)) is not None:
            headings[at] = Heading(level, passage.text)
    return headings


def _may_be_heading(passage: Passage, body: BodyStyle) -> bool:
    text = passage.text
    if len(passage.lines) > 3 or len(text) > 160 or passage.font.size < 0.78 * body.font.size:
        return False
    if is_well_known(text):
        return not text.islower() or _stands_out(passage, body)
    words = strip_numbering(text)
    if CAPTION.match(text) or RUN_IN_LABEL.match(text) or any(map(is_tabular, passage.lines)):
        return False
    is_sentence = text.endswith((",", ";")) or (
        text.endswith(".") and is_prose(words) and len(words) > 40
    )
    return not is_sentence and not words[0].islower() and bool(re.search(r"[^\W\d]{3}", words))


def _top_look(candidates: list[Passage], body: BodyStyle) -> _Look | None:
    unnested = [p for p in candidates if not _is_nested(p.text)]
    votes: Counter[_Look] = Counter()
    for passage in unnested:
        title = strip_numbering(passage.text)
        if is_well_known(title) and classify(title) != "abstract":
            votes[_look(passage)] += 10 if title.lower() == "introduction" else 2
            votes[_look(passage)] += 3 * bool(
                _NUMBER.match(passage.text) and _MAIN_PART.match(title)
            )
    if votes:
        return max(votes, key=lambda look: (votes[look], look.size))
    looks = Counter(_look(p) for p in unnested if _stands_out(p, body))
    return max(looks, key=lambda look: (looks[look] > 1, look.size, looks[look]), default=None)


def _level(passage: Passage, top: _Look | None, body: BodyStyle) -> int | None:
    text, look, stands_out = passage.text, _look(passage), _stands_out(passage, body)
    if _is_nested(text):
        return SUB if stands_out or not text.endswith(".") else None
    if is_well_known(text) and classify(text) != "body":
        is_large = passage.font.size > 0.85 * body.font.size or classify(text) == "abstract"
        is_styled = stands_out or top is None or look == top or classify(text) == "abstract"
        return TOP if is_styled and (is_large or text.isupper()) else None
    if top and look[:2] == top[:2] and look.capitals >= top.capitals:
        is_sure = stands_out or is_well_known(text) or (_NUMBER.match(text) and text[-1] != ".")
        return TOP if is_sure else None
    if top and stands_out and look.size > top.size and text.lower().startswith(("supp", "append")):
        return TOP
    if not passage.font.bold and passage.is_full(passage.lines[0]) and len(text) > 40:
        return None  # A line of a theorem, in italics.
    return SUB if stands_out and passage.font.size > 0.88 * body.font.size else None


def _is_nested(text: str) -> bool:
    number = _NUMBER.match(text)
    return bool(number and number[2])


def _look(passage: Passage) -> _Look:
    return _Look(passage.font.name, round(2 * passage.font.size), passage.text.isupper())


def _stands_out(passage: Passage, body: BodyStyle) -> bool:
    font = passage.font
    is_larger = font.size > body.font.size and not same_size(font, body.font)
    is_other_face = font.name != body.font.name and not passage.text.endswith(".")
    if font.bold and not body.font.bold:  # But not a bold phrase that runs into its paragraph.
        return is_larger or passage.lines[-1].is_bold or passage.lines[-1].bold_prefix == 0
    return is_larger or is_other_face or passage.text.isupper()
