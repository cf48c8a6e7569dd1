"""From a flat run of headings and paragraphs to sections, for formats that do not nest them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from extabs_core.readers.draft import Draft, DraftSection
from extabs_core.readers.headings import classify, strip_numbering
from extabs_core.text.sentences import ENDS_SENTENCE

TOP = 0
"""The level of a heading that opens a section, whatever the levels of the others."""

CAPTION = re.compile(
    r"(?:(?:Supplementary|Extended Data) )?(?i:fig(?:ure|\.)?|table|algorithm|listing|scheme) ?"
    r"(?:[A-Z]?\.?\d+(?:\.\d+)?[a-z]?|[IVXL]+)\b"
    # But not `Figure 3a–c shows` or `Figure 3 (left) shows`.
    r"(?: ?[:.|—](?!\d)| ?–(?!\w\d*\b)|$| (?=[A-Z]|(?:\([^()]{1,80}\)[,–-]? ?)+(?:\d*[A-Z:.]|$)))"
)
RUN_IN_LABEL = re.compile(
    r"(abstract|key ?words(?: and phrases)?|index terms|ccs concepts|acm reference format|"
    r"additional key words and phrases|acknowledge?ments?) ?(?:[:.—–]|- |--)[-—– ]*(?=\S)",
    re.IGNORECASE,
)

_USUAL_PART = (
    r"(?:introduction|background|motivation|(?:related|previous|prior|future) works?|"
    r"literature review|preliminaries|materials?|method(?:s|ology)?|experiment(?:s|al setup)|"
    r"(?:experimental )?results|evaluation|discussions?|limitations|conclusions?|"
    r"concluding remarks|summary|outlook|objectives?|findings)"
)
_USUAL_TITLE = re.compile(rf"{_USUAL_PART}(?:(?:,| and| &) {_USUAL_PART}){{0,2}}", re.IGNORECASE)
_ENDING = re.compile("reference|bibliography|cited|notes|acknowledg|checklist", re.IGNORECASE)
_LONGEST_ABSTRACT = 500  # words
_LONGEST_ASIDE = 150  # words
_LONGEST_KEYWORDS = 400  # characters; past it, the body has run on from them
_MOST_ABSTRACT_PARTS = 8


class Heading(NamedTuple):
    level: int
    text: str


Block = Heading | str


def is_well_known(line: str) -> bool:
    """Whether `line` is a heading by its words alone, such as `Results` or `References`."""
    if len(line) > 80 or line.endswith((".", ",", ";", "?", "!")):
        return False
    title = strip_numbering(line).rstrip(": ")
    role = classify(title)
    if role == "appendix":  # But not `Appendix B lists the`, the start of a sentence.
        return not re.match(r"(?:\S+ ){1,2}(?!materials?$|information$)[a-z]{2}", title) or (
            ":" in title
        )
    return role != "body" or _USUAL_TITLE.fullmatch(title) is not None


def outline(blocks: Iterable[Block], title: str = "") -> Draft:
    """Only top-level headings open sections; the others are left out."""
    found = _merge_abstract(list(_split_run_ins(blocks)))
    if first := _title_heading(found):
        found.remove(first)
        title = title or first.text
    draft = Draft(title=title, sections=_sections(found))
    _drop_byline(draft)
    draft.sections = _free_body(draft.sections)
    _keep_long_asides(draft.sections)
    return draft


def _split_run_ins(blocks: Iterable[Block]) -> Iterator[Block]:
    """`Abstract: We ...` is a heading and a paragraph, and a list of keywords is no prose."""
    has_abstract = False
    for block in blocks:
        if isinstance(block, Heading):
            has_abstract |= classify(block.text) == "abstract"
            yield block
        elif not (label := RUN_IN_LABEL.match(block)) or block[0].islower() != block.islower():
            yield block
        elif (name := label[1].lower()).startswith("ack" if has_abstract else ("ack", "abstract")):
            has_abstract |= name == "abstract"
            yield Heading(TOP, label[1])
            yield block[label.end() :]
        elif name == "abstract" or len(block) > _LONGEST_KEYWORDS:
            yield block


def _merge_abstract(blocks: list[Block]) -> list[Block]:
    """`Background`, `Methods` and so on, straight after `Abstract`, are that abstract's parts."""
    headings = [(at, block) for at, block in enumerate(blocks) if isinstance(block, Heading)]
    start = next((n for n, (_, h) in enumerate(headings) if classify(h.text) == "abstract"), None)
    parts = [] if start is None else headings[start : start + _MOST_ABSTRACT_PARTS]
    if len(parts) < 3 or parts[1][0] != parts[0][0] + 1:
        return blocks
    for count, (_, heading) in enumerate(parts[2:], 2):
        if strip_numbering(heading.text).lower() in ("introduction", parts[1][1].text.lower()):
            inner = {at for at, part in parts[1:count] if classify(part.text) == "body"}
            return [block for at, block in enumerate(blocks) if at not in inner]
    return blocks


def _title_heading(blocks: list[Block]) -> Heading | None:
    """The first heading, where it stands above all others or has no text before the abstract."""
    headings = [block for block in blocks if isinstance(block, Heading)]
    if not headings or headings[0].level == TOP or is_well_known(headings[0].text):
        return None
    first, *rest = headings
    opening = blocks[: blocks.index(first)]
    if re.match(r"1\.? ", first.text) or any(ENDS_SENTENCE.search(str(b)) for b in opening):
        return None
    if all(heading.level > first.level for heading in rest if heading.level != TOP):
        return first
    return first if classify(rest[0].text) == "abstract" or blocks[1] == rest[0] else None


def _sections(blocks: list[Block]) -> list[DraftSection]:
    top = _top_level([block for block in blocks if isinstance(block, Heading)])
    sections = [DraftSection("")]
    opened_at, role = top, "body"
    for block in blocks:
        if isinstance(block, str):
            sections[-1].paragraphs.append(block)
        elif block.level <= max(top, opened_at) or _opens_anyway(block, role):
            sections.append(DraftSection(block.text.rstrip(": ")))
            opened_at, role = block.level, classify(block.text)
    return sections if sections[0].paragraphs else sections[1:]


def _top_level(headings: list[Heading]) -> int:
    levels = [h.level for h in headings if classify(h.text) == "body"]
    if levels.count(TOP) == 1:  # One odd heading does not make subsections of all the others.
        levels.remove(TOP)
    return max(1, min(levels, default=1))


def _opens_anyway(subheading: Heading, current_role: str) -> bool:
    """`### References` is left out, and `### Abstract` is the abstract, at any depth."""
    return current_role == "body" and classify(subheading.text) in ("abstract", "dropped")


def _drop_byline(draft: Draft) -> None:
    """Between the title and the abstract, what is not a sentence is names and addresses."""
    sections = draft.sections
    if len(sections) > 1 and not sections[0].title and classify(sections[1].title) == "abstract":
        prose = [paragraph for paragraph in sections[0].paragraphs if is_prose(paragraph)]
        draft.repairs["byline"] += len(sections[0].paragraphs) - len(prose)
        sections[0].paragraphs = prose


def is_prose(text: str) -> bool:
    """Whether `text` has the running lower-case words of sentences, as names and labels do not."""
    words = text.split()
    running = sum(word.isalpha() and word.islower() for word in words)
    is_complete = len(words) > 30 or ENDS_SENTENCE.search(text) is not None
    return is_complete and running >= 0.4 * (len(words) - 1)


def _free_body(sections: list[DraftSection]) -> list[DraftSection]:
    """A body with no heading of its own must not vanish into the abstract or the keywords."""
    start = next(
        (at for at, s in enumerate(sections) if s.paragraphs and classify(s.title) == "body"),
        len(sections),
    )
    front = [at for at in range(start) if _may_hold_body(sections[at])]
    if not front or (start < len(sections) and "introduction" in sections[start].title.lower()):
        return sections
    last = sections[front[-1]]
    words = sum(len(paragraph.split()) for paragraph in last.paragraphs)
    if start == len(sections) or words > _LONGEST_ABSTRACT:
        kept = int(len(last.paragraphs) > 1 or len(front) > 1)
        sections.insert(front[-1] + 1, DraftSection("", last.paragraphs[kept:]))
        del last.paragraphs[kept:]
    return sections


def _keep_long_asides(sections: list[DraftSection]) -> None:
    """Where the body has no headings, none would end a box of `Highlights` or `Funding`."""
    if any(section.title and classify(section.title) == "body" for section in sections):
        return
    for section in filter(_may_hold_body, sections):
        prose = [paragraph for paragraph in section.paragraphs if is_prose(paragraph)]
        is_long = len(prose) > 1 or len(" ".join(prose).split()) > _LONGEST_ASIDE
        if is_long and classify(section.title) == "dropped":
            section.title = ""


def _may_hold_body(section: DraftSection) -> bool:
    is_ending = _ENDING.search(section.title)
    return bool(section.paragraphs) and classify(section.title) != "appendix" and not is_ending
