"""Remove what is printed around the text: running heads and feet, page and line numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from extabs_core.readers.outline import CAPTION, is_well_known
from extabs_core.readers.pdf.lines import Line, merge, rows

_PAGE_NUMBER = re.compile(r"(?:page )?[-–— ]*(?:\d{1,5}|[ivx]{1,5})[-–— ]*(?:(?:of|/) ?\d+)?", re.I)
_SUBSECTION = re.compile(r"\d+\.\d+\.? [A-Z]\D+[a-z]")
_DEEPEST_MARGIN = 3  # rows
_FEWEST_LINE_NUMBERS = 5


def without_margins(pages: Sequence[list[Line]]) -> list[list[Line]]:
    page_rows = [rows(_without_line_numbers(page)) for page in pages]
    outer = [_outer_rows(page) for page in page_rows]
    seen = Counter(key for page in outer for key in {_key(row) for row in page.values()})
    fewest = 2 if len(pages) < 8 else 3
    inner = [
        [
            piece
            for at, row in enumerate(page)
            if at not in edge or not (seen[_key(edge[at])] >= fewest or _is_folio(edge[at]))
            for piece in row
        ]
        for page, edge in zip(page_rows, outer, strict=True)
    ]
    return _without_page_numbers(inner)


def _without_page_numbers(pages: Sequence[list[Line]]) -> list[list[Line]]:
    """Numbers at one height that rise with the page, however close to the text they are stamped."""

    def series(piece: Line, page: int) -> tuple[int, int] | None:
        return (int(piece.text) - page, round(piece.baseline / 4)) if _is_number(piece) else None

    seen = Counter(key for at, page in enumerate(pages) for key in {series(p, at) for p in page})
    del seen[None]
    return [[p for p in page if seen[series(p, at)] < 3] for at, page in enumerate(pages)]


def _is_number(piece: Line) -> bool:
    return piece.text.isdecimal() and len(piece.text) < 6


def _outer_rows(page: list[list[Line]]) -> dict[int, list[Line]]:
    """The first and last rows, where a blank parts them from the text."""
    lines = [merge(row) for row in page]
    blanks = [
        at
        for at, (above, below) in enumerate(pairwise(lines), 1)
        if below.baseline - above.baseline > 1.6 * min(above.font.size, below.font.size)
    ]
    head = max((at for at in blanks if at <= _DEEPEST_MARGIN), default=0)
    foot = min((at for at in blanks if at >= len(page) - _DEEPEST_MARGIN), default=len(page))
    outer = {*range(head), *range(foot, len(page))}
    return {at: page[at] for at in outer if not _is_content(lines[at].text)}


def _is_content(text: str) -> bool:
    """Headings and captions may open several pages with the same letters."""
    return bool(is_well_known(text) or CAPTION.match(text) or _SUBSECTION.fullmatch(text))


def _key(row: list[Line]) -> tuple[str, int]:
    """What a running head repeats from page to page: its letters and its height."""
    letters = "".join(re.findall(r"[^\W\d]", "".join(piece.text for piece in row)))
    return letters, round(row[0].baseline / 4)


def _is_folio(row: list[Line]) -> bool:
    """A page number, alone or far from the head that it goes with."""
    if len(row) > 1 and max(merge(row).gaps, default=0) < 4:
        return False
    return len(row) < 4 and any(_PAGE_NUMBER.fullmatch(piece.text) for piece in (row[0], row[-1]))


def _without_line_numbers(page: list[Line]) -> list[Line]:
    """Bare numbers that stand one above another and count up."""
    stacks: defaultdict[tuple[str, int], list[Line]] = defaultdict(list)
    for piece in sorted(page, key=lambda piece: piece.baseline):
        if _is_number(piece):
            stacks["left", round(piece.left)].append(piece)
            stacks["right", round(piece.right)].append(piece)
    margin = min((piece.left for piece in page if len(piece.text) > 5), default=0)
    numbers = {piece for stack in stacks.values() if _counts_up(stack, margin) for piece in stack}
    return [piece for piece in page if piece not in numbers]


def _counts_up(stack: list[Line], margin: float) -> bool:
    steps = [int(below.text) - int(above.text) for above, below in pairwise(stack)]
    is_regular = sum(step in (1, 5, 10) for step in steps) > 0.6 * len(steps)
    return is_regular and (len(stack) >= _FEWEST_LINE_NUMBERS or stack[0].right < margin)
