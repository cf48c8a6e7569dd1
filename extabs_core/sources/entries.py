"""A file of a folder or of an archive, and the streams that read it."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO, Any

from extabs_core.readers.decoding import encoding_of
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.sources.item import too_large

HEAD_BYTES = 65_536


@dataclass(frozen=True)
class Entry:
    path: PurePosixPath
    """From the top of the source, through any archives."""
    size: int
    open: Callable[[], IO[bytes]]
    named: bool = False

    def read(self) -> bytes:
        with self.open() as stream:
            return read_document(stream)


def buffered(stream: Any) -> io.BufferedReader:
    """A stream whose head can be looked at without going back, which is slow in an archive."""
    return io.BufferedReader(stream, HEAD_BYTES)


def read_document(stream: IO[bytes]) -> bytes:
    """All of `stream`, unless that is more than one document may have."""
    data = bytearray()
    while chunk := stream.read(16 * HEAD_BYTES):
        data += chunk
        if len(data) > MAX_DOCUMENT_BYTES:
            raise too_large()
    return bytes(data)


def as_text(stream: io.BufferedReader) -> io.TextIOWrapper:
    """Text to be cut into rows. Bytes that are not UTF-8 pass through, for `as_bytes` to restore.

    A table's first accent may come a gigabyte in, so each row is decoded when it is read.
    """
    encoding = encoding_of(stream.peek(HEAD_BYTES))
    if encoding.startswith(("utf_16", "utf_32")):
        return io.TextIOWrapper(stream, encoding, newline="")
    return io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape", newline="")


def as_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")
