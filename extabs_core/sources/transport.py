"""Telling a failure of the file system from a broken file: only the second is a reject."""

import io
from collections.abc import Callable
from typing import Any


class TransportError(Exception):
    """Carries a failure of the file system, its cause, past the libraries that parse the file.

    They raise OSError for broken content, and zipfile turns any OSError into "not a zip file".
    """


class Transported(io.RawIOBase):
    """A file of the file system, whose failures are TransportErrors."""

    def __init__(self, open_file: Callable[[], Any]) -> None:
        self._file: Any = io.BytesIO()
        self._file = _transport(open_file)

    def readinto(self, buffer: Any) -> int:
        data = _transport(lambda: self._file.read(len(buffer)))
        buffer[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return int(self._file.seek(offset, whence))

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return bool(self._file.seekable())

    def close(self) -> None:
        self._file.close()
        super().close()


def _transport(action: Callable[[], Any]) -> Any:
    try:
        return action()
    except Exception as error:
        raise TransportError from error
