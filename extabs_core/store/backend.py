"""Whole-file reads and writes under one URL. No reader ever sees half a file."""

import hashlib
import io
import os
import shutil
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from fsspec.implementations.local import LocalFileSystem

from extabs_core.errors import InputError, UnavailableError
from extabs_core.files import filesystem, is_out_of_room, reaching, stamp

PARTIAL = ".partial"
"""Ends the name of a local file while it is being written."""

_REQUESTS_AT_ONCE = 8
_MOST_ATTEMPTS = 3


class Entry(NamedTuple):
    size: int
    stamp: str
    modified: float


class Backend:
    """Paths are relative to the store's URL, so a store can be moved or copied.

    fsspec's `rm`, `get`, `put` and `cat` take brackets for a pattern, so none of them is used.
    """

    def __init__(self, url: str) -> None:
        self._fs, self._root = filesystem(url)
        self.is_local = isinstance(self._fs, LocalFileSystem)
        self.url: str = self._root if self.is_local else self._fs.unstrip_protocol(self._root)

    def url_of(self, path: str) -> str:
        return f"{self.url}/{path}"

    def read(self, path: str) -> bytes | None:
        with suppress(FileNotFoundError), reaching(self.url):
            # Otherwise s3fs first asks for the size, which doubles the requests.
            return bytes(self._fs.cat_file(self._full(path), max_concurrency=1))
        return None

    def is_file(self, path: str) -> bool:
        # fsspec's `isfile` answers no when it cannot ask.
        with suppress(FileNotFoundError), reaching(self.url), suppress(NotADirectoryError):
            return bool(self._fs.info(self._full(path))["type"] == "file")
        return False

    def read_all(self, paths: Sequence[str]) -> dict[str, bytes | None]:
        with ThreadPoolExecutor(1 if self.is_local else _REQUESTS_AT_ONCE) as pool:
            return dict(zip(paths, pool.map(self.read, paths), strict=True))

    def digest(self, path: str) -> str | None:
        """The file's SHA-256, which takes no room on disk to find."""
        full = self._full(path)
        with suppress(FileNotFoundError), reaching(self.url), self._fs.open(full, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
        return None

    def download(self, path: str, target: Path) -> None:
        """Writes nothing if the file is not there."""
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError), reaching(self.url):
            self._fs.get_file(self._full(path), str(target))

    def list(self, folder: str) -> dict[str, Entry]:
        """Every file under `folder`, by its path."""
        with reaching(self.url):
            return {
                info["name"].removeprefix(f"{self._root}/"): Entry(
                    info["size"],
                    stamp(info),
                    info["LastModified"].timestamp() if "LastModified" in info else info["mtime"],
                )
                for info in self._files(self._full(folder))
            }

    def write(self, path: str, data: bytes) -> None:
        with self._writing():
            if self.is_local:
                self._publish(io.BytesIO(data), path, os.replace)
            else:
                self._fs.pipe_file(self._full(path), data)

    def upload(self, source: Path, path: str) -> None:
        with self._writing(), source.open("rb") as file:
            if self.is_local:
                self._publish(file, path, os.replace)
            else:
                self._fs.put_file(str(source), self._full(path))

    def create(self, path: str, data: bytes) -> bool:
        """Write `path` unless it exists. Of several writers at once, exactly one gets True."""
        with self._writing():
            try:
                if self.is_local:
                    self._publish(io.BytesIO(data), path, os.link)
                else:
                    self._fs.pipe_file(self._full(path), data, mode="create")
            except OSError:
                # S3 servers differ in how they report a lost race, so look at who won.
                if self.read(path) is None:
                    raise
        return self.read(path) == data

    def delete(self, path: str) -> None:
        with suppress(FileNotFoundError), reaching(self.url):
            self._fs.rm_file(self._full(path))
        with suppress(OSError):  # Stops at the first folder that holds something else.
            for parent in PurePosixPath(path).parents[:-2] if self.is_local else ():
                Path(self._root, parent).rmdir()

    def _files(self, folder: str) -> Iterator[dict[str, Any]]:
        with suppress(FileNotFoundError):
            if not self.is_local:
                found = self._fs.find(folder, detail=True).values()
                # SeaweedFS goes on listing a folder that has been emptied.
                yield from (info for info in found if info["type"] == "file")
                return
            # `find` passes over a local folder that it cannot read, as if it were empty.
            for info in self._fs.ls(folder, detail=True):
                yield from self._files(info["name"]) if info["type"] == "directory" else [info]

    def _full(self, path: str) -> str:
        return f"{self._root}/{path}"

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with reaching(self.url):
                yield
        except FileNotFoundError as error:
            raise InputError(f"Cannot write to {self.url}: {error}. Create it first.") from error
        except OSError as error:
            if not is_out_of_room(error):
                raise
            raise UnavailableError(
                f"The store {self.url} is full. Free some space: `extabs gc` lists what can go."
            ) from error

    def _publish(self, source: IO[bytes], path: str, name: Callable[[Path, Path], None]) -> None:
        for _ in range(_MOST_ATTEMPTS - 1):
            with suppress(FileNotFoundError):  # Another process has just cleared the folder.
                return _write_whole(source, Path(self._full(path)), name)
        return _write_whole(source, Path(self._full(path)), name)


def _write_whole(source: IO[bytes], target: Path, name: Callable[[Path, Path], None]) -> None:
    source.seek(0)
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{uuid.uuid4().hex}{PARTIAL}")
    try:
        with partial.open("wb") as file:
            shutil.copyfileobj(source, file)
            file.flush()
            os.fsync(file.fileno())
        name(partial, target)
    finally:
        partial.unlink(missing_ok=True)
