"""The rows of JSON Lines and of JSON arrays, read as a stream."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, count
from typing import IO

from extabs_core.errors import UnreadableError
from extabs_core.readers.columns import find_parts
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.settings.reading import Columns
from extabs_core.sources.entries import HEAD_BYTES, as_bytes, as_text
from extabs_core.sources.item import UNREADABLE_FILE, too_large
from extabs_core.sources.rows import Row, bounded_lines

_BETWEEN_VALUES = re.compile(r"[\s,\[\]]*")
# An array, perhaps under one key as in {"data": [...]}, or an object over several lines.
_NOT_LINES = re.compile(
    r'\s*(?:\{\s*"(?:data|rows|records|papers)"\s*:\s*(?=\[)|(?=\[|\{[ \r]*\n))'
)


def json_rows(stream: io.BufferedReader, columns: Columns) -> Iterator[Row]:
    """JSON Lines, an array of objects, or one object."""
    text = as_text(stream)
    head = text.read(HEAD_BYTES)
    if opening := _NOT_LINES.match(head):
        return _json_values(head[opening.end() :], text, columns, wrapped="{" in opening[0])
    lines = io.StringIO(head, newline="").readlines()
    if lines and not lines[-1].endswith(("\n", "\r")):
        lines[-1] += text.readline(MAX_DOCUMENT_BYTES)
    return _json_lines(chain(lines, bounded_lines(text)))


def _json_lines(lines: Iterator[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_DOCUMENT_BYTES:
            yield Row(f"line {number}", too_large())
            while line and not line.endswith(("\n", "\r")):
                line = next(lines, "")
        elif row := line.strip().strip("\ufeff\x1a,"):
            yield Row(f"line {number}", as_bytes(row))


def _json_values(pending: str, text: IO[str], columns: Columns, wrapped: bool) -> Iterator[Row]:
    decoder, numbers, start = json.JSONDecoder(strict=False), count(1), 0
    while True:
        start = gap.end() if (gap := _BETWEEN_VALUES.match(pending, start)) else start
        if wrapped and gap and "]" in gap[0] and pending.startswith(("}", '"'), start):
            _check_other_keys(pending[start:] + text.read(MAX_DOCUMENT_BYTES), columns)
            return
        try:
            _, end = decoder.raw_decode(pending, start)
        except json.JSONDecodeError as error:
            start = gap.start() if gap else start
            if len(pending) - start > MAX_DOCUMENT_BYTES:
                raise too_large() from error
            # Doubling keeps the parsing of one long value linear.
            if more := text.read(
                min(max(HEAD_BYTES, len(pending) - start), MAX_DOCUMENT_BYTES // 4)
            ):
                pending, start = pending[start:] + more, 0
            elif _BETWEEN_VALUES.fullmatch(pending, start):
                return
            else:
                raise ValueError(f"row {next(numbers)} is not valid JSON: {error.msg}") from error
        else:
            yield Row(f"row {next(numbers)}", as_bytes(pending[start:end]))
            start = end


def _check_other_keys(rest: str, columns: Columns) -> None:
    """Counts and links may follow the array, but papers there would be lost."""
    for key, value in json.loads("{" + rest, strict=False).items():
        first = value[0] if isinstance(value, list) and value else None
        if isinstance(first, dict) and "text" in find_parts(first, columns):
            detail = f"The papers under {key!r} are not read. Give them a file of their own."
            raise UnreadableError(UNREADABLE_FILE, detail)
