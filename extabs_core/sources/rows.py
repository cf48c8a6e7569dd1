"""Tables as streams of rows. Each row becomes one JSON object, so one reader serves them all."""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count
from typing import IO, Any, NamedTuple

from extabs_core.errors import UnreadableError
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.settings.reading import Columns
from extabs_core.sources.entries import HEAD_BYTES, as_bytes, as_text
from extabs_core.sources.item import too_large

_BATCH_ROWS = 32
_BETWEEN_VALUES = re.compile(r"[\s,\[\]]*")
# An array, perhaps under one key as in {"data": [...]}, or an object over several lines.
_NOT_LINES = re.compile(
    r'\s*(?:\{\s*"(?:data|rows|records|papers)"\s*:\s*(?=\[)|(?=\[|\{[ \r]*\n))'
)


class Row(NamedTuple):
    place: str
    data: bytes | UnreadableError


def to_json(cells: Mapping[str, Any]) -> bytes:
    return as_bytes(json.dumps(cells, ensure_ascii=False, default=_json_value))


def json_rows(stream: io.BufferedReader, columns: Columns) -> Iterator[Row]:
    """JSON Lines, an array of objects, or one object."""
    text = as_text(stream)
    head = text.read(HEAD_BYTES)
    if opening := _NOT_LINES.match(head):
        return _json_values(head[opening.end() :], text, wrapped="{" in opening[0])
    lines = io.StringIO(head, newline="").readlines()
    if lines and not lines[-1].endswith(("\n", "\r")):
        lines[-1] += text.readline(MAX_DOCUMENT_BYTES)
    return _json_lines(chain(lines, bounded_lines(text)))


def bounded_lines(text: IO[str]) -> Iterator[str]:
    """A line past the limit comes in pieces, of which the first is past the limit too."""
    return iter(lambda: text.readline(MAX_DOCUMENT_BYTES + 1), "")


def parquet_rows(stream: io.BufferedReader, columns: Columns) -> Iterator[Row]:
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(stream, buffer_size=HEAD_BYTES, pre_buffer=False)
    return _batch_rows(table.iter_batches(_BATCH_ROWS, use_threads=False))


def arrow_rows(stream: io.BufferedReader, columns: Columns) -> Iterator[Row]:
    """The files of a Hugging Face dataset that was saved to disk."""
    from pyarrow.ipc import open_stream

    return _batch_rows(open_stream(stream))


def _json_lines(lines: Iterator[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_DOCUMENT_BYTES:
            yield Row(f"line {number}", too_large())
            while line and not line.endswith(("\n", "\r")):
                line = next(lines, "")
        elif row := line.strip().strip("\ufeff\x1a,"):
            yield Row(f"line {number}", as_bytes(row))


def _json_values(pending: str, text: IO[str], wrapped: bool) -> Iterator[Row]:
    decoder, numbers, start = json.JSONDecoder(strict=False), count(1), 0
    while True:
        start = gap.end() if (gap := _BETWEEN_VALUES.match(pending, start)) else start
        if wrapped and gap and "]" in gap[0] and pending.startswith("}", start):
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


def _batch_rows(batches: Iterable[Any]) -> Iterator[Row]:
    for number, row in enumerate(chain.from_iterable(map(_rows_of, batches)), 1):
        row.pop("__index_level_0__", None)  # The row number, left by pandas.
        yield Row(f"row {number}", to_json(row))


def _rows_of(batch: Any) -> Iterator[dict[str, Any]]:
    batch.validate(full=True)  # Unchecked, a damaged batch crashes the interpreter.
    for start in range(0, batch.num_rows, _BATCH_ROWS):
        yield from batch.slice(start, _BATCH_ROWS).to_pylist()


def _json_value(value: object) -> str:
    """Dates, decimals, and text that was stored as bytes."""
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
