"""Whole-file reads and writes under one URL. No reader ever sees half a file."""

import io
import os
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from fsspec.implementations.local import LocalFileSystem

from extabs_core.errors import InputError
from extabs_core.files import filesystem, reaching, stamp


class Entry(NamedTuple):
    size: int
    stamp: str
    modified: float


class Backend:
    """Paths are relative to the store's URL, so a store can be moved or copied."""

    def __init__(self, url: str) -> None:
        self._fs, self._root = filesystem(url)
        self.is_local = isinstance(self._fs, LocalFileSystem)
        self.url: str = self._root if self.is_local else self._fs.unstrip_protocol(self._root)

    def url_of(self, path: str) -> str:
        return f"{self.url}/{path}"

    def read(self, path: str) -> bytes | None:
        with suppress(FileNotFoundError), reaching(self.url):
            return bytes(self._fs.cat_file(self._full(path)))
        return None

    def download(self, path: str, target: Path) -> None:
        """Writes nothing if the file is not there."""
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError), reaching(self.url):
            self._fs.get_file(self._full(path), str(target))

    def list(self, folder: str) -> dict[str, Entry]:
        """Every file under `folder`, by its path."""
        with suppress(FileNotFoundError), reaching(self.url):
            found = self._fs.find(self._full(folder), detail=True)
            return {
                name.removeprefix(f"{self._root}/"): Entry(
                    info["size"],
                    stamp(info),
                    info["LastModified"].timestamp() if "LastModified" in info else info["mtime"],
                )
                for name, info in found.items()
            }
        return {}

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

    def delete_folder(self, folder: str) -> None:
        with suppress(FileNotFoundError), reaching(self.url):
            self._fs.rm(self._full(folder), recursive=True)

    def _full(self, path: str) -> str:
        return f"{self._root}/{path}"

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with reaching(self.url):
                yield
        except FileNotFoundError as error:
            raise InputError(f"Cannot write to {self.url}: {error}. Create it first.") from error

    def _publish(self, source: IO[bytes], path: str, name: Callable[[Path, Path], None]) -> None:
        target = Path(self._full(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{uuid.uuid4().hex}.partial")
        try:
            with partial.open("wb") as file:
                shutil.copyfileobj(source, file)
                file.flush()
                os.fsync(file.fileno())
            name(partial, target)
        finally:
            partial.unlink(missing_ok=True)
