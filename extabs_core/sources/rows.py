"""Tables as streams of rows. Each row becomes one JSON object, so one reader serves them all."""

import json
from collections.abc import Iterator, Mapping
from typing import IO, Any, NamedTuple

from extabs_core.errors import UnreadableError
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.sources.entries import as_bytes


class Row(NamedTuple):
    place: str
    data: bytes | UnreadableError


def to_json(cells: Mapping[str, Any]) -> bytes:
    return as_bytes(json.dumps(cells, ensure_ascii=False, default=_json_value))


def bounded_lines(text: IO[str]) -> Iterator[str]:
    """A line past the limit comes in pieces, of which the first is past the limit too."""
    return iter(lambda: text.readline(MAX_DOCUMENT_BYTES + 1), "")


def _json_value(value: object) -> str:
    """Dates, decimals, and text that was stored as bytes."""
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)
