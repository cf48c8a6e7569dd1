"""Reading order, from positions alone: the order in which a file draws its text is not trusted.

A page is cut at the edge where many lines of prose begin with other prose to their left. Whatever
crosses that edge, such as a title or a wide caption, parts the columns above it from those below.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from extabs_core.readers.pdf.lines import Line, merge, rows

_FEWEST_LINES = 3
_MOST_CUTS = 2  # Up to four columns.
_SLACK, _DEEPEST_INDENT = 2, 30  # points


class Column(NamedTuple):
    """Lines that are read from top to bottom, and the margins that they are set between."""

    page: int
    lines: list[Line]
    left: float
    right: float


def read_columns(pages: Sequence[list[Line]]) -> Iterator[Column]:
    edges = [_second_column(page) for page in pages]
    usual = Counter(edge for edge in edges if edge is not None)
    for number, (page, edge) in enumerate(zip(pages, edges, strict=True)):
        for likely, count in usual.most_common(2):
            # A page with a figure for one column, or with a table, is still set like the others.
            if edge is None and count > len(pages) / 5 and _leaves_clear(page, likely):
                edge = likely
        for part in _cut(page, edge, _MOST_CUTS):
            lines = [merge(row) for row in rows(part)]
            yield Column(number, lines, *_margins(lines))


def _cut(pieces: list[Line], edge: int | None, cuts_left: int) -> Iterator[list[Line]]:
    if edge is None or not cuts_left:
        yield from filter(None, [pieces])
        return
    for spans, band_rows in groupby(_mark_spanning(rows(pieces), edge), itemgetter(0)):
        band = [piece for _, row in band_rows for piece in row]
        if spans:
            yield band
            continue
        for is_left in (True, False):
            side = [piece for piece in band if (piece.left + piece.right < 2 * edge) == is_left]
            yield from _cut(side, _second_column(side), cuts_left - 1)


def _mark_spanning(page: list[list[Line]], edge: int) -> Iterator[tuple[bool, list[Line]]]:
    """The short last line of a wide paragraph stays with that paragraph."""
    above = None
    for row in page:
        spans, first = _spans(row, edge), row[0]
        is_next_line = above and first.baseline - above.baseline < 1.4 * first.font.size
        yield spans or bool(is_next_line and row[-1].left < edge - 8), row
        above = first if spans else None


def _spans(row: list[Line], edge: int) -> bool:
    """A formula that sticks out of its column does not count."""
    crosses = any(piece.left < edge - 8 and piece.right > edge + _SLACK for piece in row)
    return crosses and not any(abs(piece.left - edge) <= _SLACK for piece in _prose(row))


def _second_column(pieces: list[Line]) -> int | None:
    prose = _prose(pieces)
    starts = Counter(round(piece.left) for piece in prose)

    def support(edge: int) -> int:
        beside = sum(piece.right < edge for piece in prose)
        return min(beside, starts[edge - 1] + starts[edge] + starts[edge + 1])

    edges = [edge for edge, _ in starts.most_common(8) if support(edge) >= _FEWEST_LINES]
    return _outer_edge(pieces, max(edges, key=support)) if edges else None


def _outer_edge(pieces: list[Line], edge: int) -> int:
    """In a list of references most lines are indented; the column begins where the others do."""
    gutter = max(piece.right for piece in _prose(pieces) if piece.right < edge)
    starts = [piece.left for piece in pieces if max(gutter, edge - _DEEPEST_INDENT) < piece.left]
    return round(min([edge, *starts]))


def _leaves_clear(pieces: list[Line], edge: int) -> bool:
    prose = _prose(pieces)
    return 2 * sum(piece.left < edge - 8 and piece.right > edge for piece in prose) <= len(prose)


def _prose(pieces: list[Line]) -> list[Line]:
    return [piece for piece in pieces if len(piece.text) > 20 and piece.text.count(" ") > 2]


def _margins(lines: list[Line]) -> tuple[float, float]:
    """Where most long lines begin and end; a few may stick out."""
    long = _prose(lines) or lines
    outliers = len(long) // 8
    left = sorted(line.left for line in long)[outliers]
    return left, sorted(line.right for line in long)[-1 - outliers]
