"""Settle each passage's part from its neighbours: real headings, front matter, appendices."""

import re
from collections.abc import Sequence
from itertools import takewhile

from extabs_core.readers.draft import DraftSection
from extabs_core.readers.headings import classify, strip_numbering
from extabs_core.readers.outline import RUN_IN_LABEL, TOP, Heading, is_prose, is_well_known
from extabs_core.readers.pdf.headings import find_headings
from extabs_core.readers.pdf.kinds import Kind, has_grammar, kind_of
from extabs_core.readers.pdf.passages import BULLET, BodyStyle, Passage, same_size

Part = Heading | tuple[Passage, Kind]

_BIBLIOGRAPHY = re.compile(r"(?i)references|bibliography|(?:literature|works) cited")
_MAIN_MATTER = re.compile(r"(?i)(?:online |materials and )?methods$|introduction$|chapter|\d+\.? ")
_BYLINE = re.compile(r"(?i)@|©|\b(?:universit|institut|department|received|copyright|licen[sc]e)")
_SHORTEST_ABSTRACT = 25  # words
_FRONT_PAGES = 3


def find_parts(passages: Sequence[Passage], body: BodyStyle) -> list[Part]:
    headings = find_headings(passages, body)
    kinds = _with_figures([kind_of(passage, body) for passage in passages], passages, body)
    parts: list[Part] = [
        (passage, "label" if _is_stray(passage, kinds[at : at + 4]) else kinds[at])
        for at, passage in enumerate(passages)
    ]
    for at in sorted(headings, reverse=True):
        if _is_borne_out(headings[at], parts[at + 1 : at + 12]):
            parts[at] = headings[at]
        elif not (is_prose(passages[at].text) or has_grammar(passages[at])):
            parts[at] = (passages[at], "label")
    return _without_front_matter(parts, passages, body)


def _with_figures(kinds: list[Kind], passages: Sequence[Passage], body: BodyStyle) -> list[Kind]:
    """Above a figure's caption, all is the figure, up to where a paragraph ends."""
    figure_column = None
    for at, passage in reversed(list(enumerate(passages))):
        if kinds[at] == "caption":
            figure_column = passage.column if passage.text.lower().startswith("fig") else None
        elif passage.column is not figure_column or _is_paragraph(passage, kinds[at], body):
            figure_column = None
        else:
            kinds[at] = "label"
    return kinds


def _is_paragraph(passage: Passage, kind: Kind, body: BodyStyle) -> bool:
    is_wrapped = 2 * sum(map(passage.is_full, passage.lines)) > len(passage.lines)
    is_prose_size = same_size(passage.font, body.font) or len(passage.lines) > 3
    return kind == "prose" and is_prose_size and (is_wrapped or passage.text.endswith((".", ":")))


def _is_stray(passage: Passage, kinds_from_here: list[Kind]) -> bool:
    """Unlike a table's row, prose stops short only at punctuation or before a formula."""
    if kinds_from_here[0] != "prose" or "equation" in kinds_from_here or len(passage.lines) > 4:
        return False
    is_wrapped = any(map(passage.is_full, passage.lines))
    is_marked = (
        BULLET.match(passage.text) or RUN_IN_LABEL.match(passage.text) or has_grammar(passage)
    )
    return not (is_wrapped or is_marked or re.search(r"[a-z)\]”][.,:;?!]|[.:]$", passage.text))


def _is_borne_out(heading: Heading, following: list[Part]) -> bool:
    """A heading is followed by a new sentence; a label in a float is not."""
    is_numbered = strip_numbering(heading.text) != heading.text
    is_sure = heading.level == TOP and (is_numbered or classify(heading.text) != "body")
    is_sure |= heading.level == TOP and bool(re.match(r"[A-H] [A-Z]", heading.text))
    if is_sure or not following or isinstance(following[0], Heading):
        return is_sure or bool(following)
    passage, kind = following[0]
    return kind == "prose" and not re.match(r"[a-z]+\b", passage.text)


def _without_front_matter(
    parts: list[Part], passages: Sequence[Passage], body: BodyStyle
) -> list[Part]:
    """Drop names and addresses; an abstract with no label gets one."""
    front = [at for at, p in enumerate(passages) if p.column.page < _FRONT_PAGES]
    before_body = takewhile(lambda at: not _opens_body(parts[at]), front)
    labelled = next((at for at in before_body if _opens_abstract(parts[at])), None)
    if labelled is not None:
        return parts[labelled:]
    for at in front:
        part = parts[at]
        if isinstance(part, Heading):
            if is_well_known(part.text) or re.match(r"[1I]\.? [A-Z][^,]*$", part.text):
                return parts[at:]
        elif part[1] == "prose" and _is_running_text(part[0].text):
            return _label_opening(parts, at, body)
    return parts


def _opens_body(part: Part) -> bool:
    return isinstance(part, Heading) and "introduction" in part.text.lower()


def _opens_abstract(part: Part) -> bool:
    if isinstance(part, Heading):
        return classify(part.text) == "abstract"
    label = RUN_IN_LABEL.match(part[0].text)
    return bool(label and label[1] in ("Abstract", "ABSTRACT"))


def _is_running_text(text: str) -> bool:
    words = len(text.split())
    is_sentence = is_prose(f"{text}." if words > 12 else text)  # A formula may complete it.
    return is_sentence and len(_BYLINE.findall(text)) * 30 <= words


def _label_opening(parts: list[Part], at: int, body: BodyStyle) -> list[Part]:
    """The first paragraph is the abstract if it is set apart, or the introduction comes next."""
    first, *rest = parts[at:]
    if at and isinstance(above := parts[at - 1], Heading) and above.level == TOP:
        return parts[at - 1 :]
    ahead = [part for part in rest[:12] if isinstance(part, Heading) or part[1] == "prose"]
    if isinstance(first, Heading) or len(first[0].text.split()) < _SHORTEST_ABSTRACT or not ahead:
        return parts[at:]
    if any(map(_opens_body, ahead[:4])):
        return [Heading(TOP, "Abstract"), first, *rest]
    if first[0].font.bold or not same_size(first[0].font, body.font):
        return [Heading(TOP, "Abstract"), first, Heading(TOP, ""), *rest]
    return parts[at:]


def tag_appendices(sections: Sequence[DraftSection]) -> None:
    """What follows the references is an appendix, unless it is the methods or the next chapter."""
    past_references = False
    for section in sections:
        past_references &= not _MAIN_MATTER.match(section.title)
        if past_references:
            section.appendix = True
            section.title = re.sub(r"^[A-Z] (?=[A-Z])", "", section.title)
        past_references |= bool(_BIBLIOGRAPHY.fullmatch(strip_numbering(section.title)))
