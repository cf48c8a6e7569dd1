"""From a flat run of headings and paragraphs to top-level sections."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from extabs_core.readers.draft import DraftSection
from extabs_core.readers.headings import classify
from extabs_core.text import markers

DIVISION = -1
"""The level of what ends every section: `\\appendix`, or the bibliography."""
RUN_IN_LEVEL = 6
"""The level of a title that is only bold or italic words."""

_LABELLED_ABSTRACT = re.compile(r"(?i:abstract)(?: ?[.:—–]+ ?| - |$)|ABSTRACT ")
_LONGEST_FRONT_MATTER = 50
_BACK_MATTER = re.compile(
    r"acknowledg|funding|key ?words|index terms|availab|interest|contribution|references"
    r"|bibliography|summary",
    re.IGNORECASE,
)
_STATEMENT = re.compile(r"(?:theorem|lemma|proof|proposition|corollary|definition|remark)", re.I)
_SENTENCE_END = re.compile(r"[.!?:][\"”’)]?(?: |$)")
_EQUATION = f"{markers.OPEN}equation"


class Heading(NamedTuple):
    level: int
    title: str
    appendix: bool


Block = Heading | str


def split_abstract(blocks: list[Block]) -> tuple[list[Block], list[Block]]:
    """The abstract and the rest, where only a typed word `Abstract` marks the first."""
    for index, block in enumerate(blocks[:_LONGEST_FRONT_MATTER]):
        if isinstance(block, str):
            if label := _LABELLED_ABSTRACT.match(block):
                if text := block[label.end() :]:
                    return [text], blocks[index + 1 :]
                return blocks[index + 1 : index + 2], blocks[index + 2 :]
        elif classify(block.title) == "abstract":
            stop = (
                _next_heading(blocks, index, max(block.level, 1))
                if block.level < RUN_IN_LEVEL
                else index + 2
            )
            return blocks[index + 1 : stop], blocks[stop:]
        elif block.level < 2 and block.title and classify(block.title) == "body":
            break
    return [], blocks


def typed_title(blocks: list[Block]) -> str:
    """The title of a paper without `\\title`: its first line, if that is no sentence."""
    first = blocks[0] if len(blocks) > 1 else ""
    text = first if isinstance(first, str) else first.title if first.level == RUN_IN_LEVEL else ""
    is_title = 2 < len(text.split()) < 30 and not text.endswith((".", ":"))
    return text if is_title else ""


def paragraphs(blocks: list[Block]) -> list[str]:
    return _joined(
        block for block in _without_back_matter(blocks, top=DIVISION) if isinstance(block, str)
    )


def sections(blocks: list[Block], repairs: Counter[str]) -> list[DraftSection]:
    top = _top_level(blocks)
    found = [DraftSection("")]
    past_bibliography = False
    for block in _without_back_matter(blocks, top):
        if isinstance(block, str):
            found[-1].paragraphs.append(block)
        elif block.level <= top and not (top == RUN_IN_LEVEL and _STATEMENT.match(block.title)):
            if block.level == DIVISION and _is_front_matter(found):
                continue
            past_bibliography |= block.level == DIVISION and top > 0
            found.append(DraftSection(block.title, [], block.appendix or past_bibliography))
    for section in found:
        section.paragraphs = _joined(section.paragraphs)
        if not section.title and (len(found) > 1 or any(map(_is_prose, section.paragraphs))):
            kept = _from_first_prose(section.paragraphs)
            repairs["name or address line"] += len(section.paragraphs) - len(kept)
            section.paragraphs = kept
    return [section for section in found if section.paragraphs or section.title]


def _is_front_matter(found: list[DraftSection]) -> bool:
    return len(found) == 1 and not any(map(_is_prose, found[0].paragraphs))


def _next_heading(blocks: list[Block], index: int, level: int) -> int:
    following = range(index + 1, len(blocks))
    return next(
        (i for i in following if isinstance(block := blocks[i], Heading) and block.level <= level),
        index + 2,
    )


def _top_level(blocks: list[Block]) -> int:
    """Chapters in a thesis, sections in most papers, run-in titles in a letter."""
    levels = [
        block.level
        for block in blocks
        if isinstance(block, Heading)
        and block.level > DIVISION
        and not block.appendix
        and classify(block.title) == "body"
    ]
    top = min(levels, default=1)
    return 1 if top > 3 and levels.count(top) < 2 else top


def _without_back_matter(blocks: list[Block], top: int) -> Iterator[Block]:
    """Drop what stands under a minor title such as `Acknowledgments` or `Keywords`."""
    to_drop = 0
    for block in blocks:
        if isinstance(block, Heading):
            title = block.title
            is_dropped = (
                block.level > top and _BACK_MATTER.search(title) and classify(title) == "dropped"
            )
            to_drop = 0 if not is_dropped else 1 if block.level == RUN_IN_LEVEL else len(blocks)
            yield block
        elif to_drop:
            to_drop -= 1
        else:
            yield block


def _is_prose(paragraph: str) -> bool:
    words = markers.readable(paragraph).split()
    plain = [word for word in words if word.islower() and "@" not in word]
    is_wordy = len(plain) >= len(words) / 2 or sum(len(word) > 3 for word in plain) >= 3
    return is_wordy and _SENTENCE_END.search(paragraph) is not None


def _from_first_prose(texts: list[str]) -> list[str]:
    """Names and addresses stand before the first heading, and after the bibliography."""
    return texts[next((i for i, text in enumerate(texts) if _is_prose(text)), len(texts)) :]


def _joined(texts: Iterable[str]) -> list[str]:
    """Rejoin a sentence that runs on through a list, a listing or a displayed equation."""
    groups: list[list[str]] = []
    for text in texts:
        if not text.replace(markers.MISSING, "").strip():
            continue
        runs_on = text[0].islower() or text.startswith(_EQUATION)
        if groups and runs_on and not groups[-1][-1].endswith((".", "!", "?")):
            groups[-1].append(text)
        else:
            groups.append([text])
    return [" ".join(group) for group in groups]
