"""Plain text: paragraphs between blank lines, wrapped or not, under optional headings."""

import re
from collections.abc import Iterator

from extabs_core.readers.draft import Draft
from extabs_core.readers.latex.inline import convert_inline
from extabs_core.readers.outline import RUN_IN_LABEL, Block, Heading, outline
from extabs_core.readers.plain_headings import find_headings, find_title
from extabs_core.readers.wrapping import Unwrapper
from extabs_core.text.sentences import ENDS_SENTENCE

_BULLET = re.compile(r"[-*+•‣◦▪] +(?=\S)")
_ITEM = re.compile(rf"{_BULLET.pattern}|\d{{1,2}}[.)] +(?=[A-Z])")
_WIDEST_WRAP = 200


def read_plain(text: str) -> Draft:
    lines = [line.strip() for line in text.strip().splitlines()]
    title, lines = find_title(lines)
    blocks = _blocks(lines, Unwrapper("\n".join(lines)))
    return outline(blocks, title=convert_inline(title))


def _blocks(lines: list[str], unwrapper: Unwrapper) -> Iterator[Block]:
    headings = find_headings(lines)
    paragraph: list[str] = []
    in_list = False
    for number, line in enumerate([*lines, ""]):
        is_item = bool(_ITEM.match(line)) and (in_list or _may_start_list(paragraph))
        if paragraph and (number in headings or is_item or _breaks(paragraph[-1], line)):
            yield convert_inline(unwrapper.unwrap("\n".join(paragraph)))
            paragraph, in_list = [], False
        if heading := headings.get(number):
            yield Heading(heading.level, convert_inline(heading.text))
        elif line and not (number - 1 in headings and len(set(line)) == 1):
            paragraph.append(_ITEM.sub("", line, count=1) if is_item else line)
            in_list |= is_item


def _may_start_list(paragraph: list[str]) -> bool:
    """In mid-sentence, a dash or `2.` begins a line by an accident of wrapping."""
    return not paragraph or paragraph[-1].endswith((":", ".", "?", "!"))


def _breaks(previous: str, line: str) -> bool:
    if not line or (RUN_IN_LABEL.match(line) and line[0].isupper()):
        return True
    is_whole_paragraph = len(previous) > _WIDEST_WRAP and ENDS_SENTENCE.search(previous[-3:])
    return bool(is_whole_paragraph) and line[0].isupper()
