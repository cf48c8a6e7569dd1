"""CSV and TSV, as spreadsheets and people write them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat
from typing import Any

from extabs_core.errors import UnreadableError
from extabs_core.readers.columns import column_key, find_parts, missing_column
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.settings.reading import Columns
from extabs_core.sources.entries import as_text
from extabs_core.sources.item import too_large
from extabs_core.sources.rows import Row, bounded_lines, to_json

_DELIMITERS = ",\t;|"
_LINES_ABOVE_HEADER = 20
_LONGEST_HEADER = 100_000
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(\.\d{1,15})?")
_QUOTING = "Quote each cell that holds a separator, a line break or a quote, and double its quotes."


def delimited_rows(stream: io.BufferedReader, columns: Columns) -> Iterator[Row]:
    csv.field_size_limit(MAX_DOCUMENT_BYTES)
    lines = _checked(bounded_lines(as_text(stream)))
    header_line, delimiter, header = _find_header(lines, columns)
    parts = set(find_parts(header, columns).values())
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        place = f"line {header_line + reader.line_num + 1}"
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if "field limit" in str(error):  # Where the next row starts is then unknown.
                raise too_large() from error
            yield Row(place, _malformed(str(error)))
        else:
            if any(map(str.strip, cells)) and cells != header:
                yield Row(place, _row(header, cells, parts))


def _checked(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        if len(line) > MAX_DOCUMENT_BYTES:
            raise too_large()
        yield line


def _find_header(lines: Iterator[str], columns: Columns) -> tuple[int, str, list[str]]:
    """The first line that names the text column, which also shows the delimiter.

    A line no wider than one above it is data, if it has just one cell such as `Article`.
    """
    widest = dict.fromkeys(_DELIMITERS, 0)
    passed: list[list[str]] = []
    for number, line in enumerate(islice(lines, _LINES_ABOVE_HEADER), 1):
        for delimiter in _DELIMITERS:
            cells = csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True)
            names = [name.strip() for name in chain.from_iterable(cells)]
            filled = [place for place, name in enumerate(names, 1) if name]
            parts = find_parts(names, columns)
            if "text" in parts and (len(parts) > 1 or filled[-1] > widest[delimiter]):
                _check_distinct(names)
                return number, delimiter, names
            if len(filled) > 1:
                widest[delimiter] = max(widest[delimiter], filled[-1])
            passed.append(names)
    raise missing_column("text", columns.text, _likeliest_header(passed))


def _likeliest_header(splits: list[list[str]]) -> list[str]:
    """Of each line, split by each delimiter in turn. Unlike a title, it is as wide as the next."""

    def likelihood(pair: tuple[list[str], list[str]]) -> tuple[int, bool]:
        names, below = pair
        return min(2, sum(map(bool, names))), len(names) == len(below)

    below = chain(splits[len(_DELIMITERS) :], repeat([]))
    return max(zip(splits, below, strict=False), key=likelihood)[0] if splits else []


def _check_distinct(names: list[str]) -> None:
    seen = set()
    for name in filter(None, names):
        if column_key(name) in seen:
            raise UnreadableError(
                "repeated column", f"Two columns are called {name!r}. Rename one."
            )
        seen.add(column_key(name))


def _row(header: list[str], cells: list[str], parts: set[str]) -> bytes | UnreadableError:
    if any(header[len(cells) :]) or any(map(str.strip, cells[len(header) :])):
        return _malformed(f"{len(cells)} cells under {len(header)} column names")
    named = ((name, cell) for name, cell in zip(header, cells, strict=False) if name)
    return to_json({name: cell if name in parts else _value(cell.strip()) for name, cell in named})


def _value(cell: str) -> Any:
    """A number only where it is written back the same: `007` and `2411.10` are names."""
    if number := _NUMBER.fullmatch(cell):
        value = float(cell) if number[1] else int(cell)
        return value if str(value) == cell else cell
    return cell or None


def _malformed(cause: str) -> UnreadableError:
    return UnreadableError("malformed row", f"The row is broken: {cause}. {_QUOTING}")
