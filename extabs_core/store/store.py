"""Finding, committing and reading artifacts.

An artifact's folder is named after its key and the hashes of its files. So two writers either fill
different folders or write the same bytes, and a repeatable rebuild mends a damaged folder in place.
"""

import atexit
import hashlib
import json
import logging
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, NoReturn, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from extabs_core.errors import ExtabsError, InputError
from extabs_core.hashing import digest_of, file_digest
from extabs_core.store.backend import Backend, Entry
from extabs_core.store.manifest import MANIFEST, File, Folder, Manifest, Pointer, Recipe, Ref
from extabs_core.store.output import Output
from extabs_core.store.record import FORMAT, DamagedError, Record, refuse_newer

log = logging.getLogger(__name__)
R = TypeVar("R", bound=Record)

STORE_FILE = "extabs-store.json"
DAMAGE_MARK = "damaged.txt"
_LIBRARIES = ("extabs", "numpy", "pyarrow", "lightgbm", "torch", "transformers", "ctranslate2")


class Store:
    def __init__(self, url: str) -> None:
        self.backend = Backend(url)
        self.url = self.backend.url

    def exists(self) -> bool:
        """Whether anything was ever stored here. Refuses a store of a later release."""
        header = self.backend.read(STORE_FILE)
        with suppress(ValueError, TypeError, KeyError):  # Every record carries its version too.
            refuse_newer(json.loads(header or b"")["format"], self.url)
        return header is not None

    def create(self) -> "Store":
        if not self.exists():
            self.backend.write(STORE_FILE, json.dumps({"format": FORMAT}).encode())
        return self

    def existing(self) -> "Store":
        if not self.exists():
            raise InputError(f"There is no store at {self.url}. Name yours with --store.")
        return self

    def load(self, kind: type[R], path: str) -> R:
        return kind.from_bytes(self.backend.read(path), self.backend.url_of(path))

    def manifest(self, ref: Ref) -> Manifest:
        return self.load(Manifest, f"{ref.path}/{MANIFEST}")

    def find(self, recipe: Recipe) -> Manifest | None:
        """The whole artifact that the recipe's key points to, if there is one."""
        path = _key_path(recipe)
        if (pointer := self.backend.read(path)) is None:
            return None
        try:
            manifest = self.manifest(
                Pointer.from_bytes(pointer, self.backend.url_of(path)).artifact
            )
            self.check(manifest)
        except DamagedError as damage:
            log.warning("%s It will be rebuilt.", damage)
            return None
        return manifest

    def point(self, recipe: Recipe, artifact: Ref) -> None:
        self.backend.write(_key_path(recipe), Pointer(artifact=artifact).to_bytes())

    def forget(self, recipe: Recipe) -> None:
        self.backend.delete(_key_path(recipe))

    def build(self, recipe: Recipe, fill: Callable[[Output], None]) -> Manifest:
        """Let `fill` write an artifact, commit it, and point the recipe's key to it."""
        with TemporaryDirectory(prefix="extabs-") as scratch:
            output = Output(Path(scratch))
            fill(output)
            manifest = self.commit(recipe, output, f"artifacts/{recipe.stage}")
        self.point(recipe, manifest.ref)
        return manifest

    def commit(self, recipe: Recipe, output: Output, parent: str) -> Manifest:
        hashes = output.file_digests()
        shards = [shard.path for shard in output.shards]
        path = f"{parent}/{digest_of([recipe.key, hashes, shards])[:16]}"
        for name in hashes:
            self.backend.upload(output.folder / name, f"{path}/{name}")
        listing = self.backend.list(path)
        files = {}
        for name, sha256 in hashes.items():
            entry = listing.get(f"{path}/{name}")
            size = (output.folder / name).stat().st_size
            files[name] = File(size=size, sha256=sha256, stamp=entry.stamp if entry else "")
        manifest = _describe(recipe, output, path, files)
        self.backend.write(f"{path}/{MANIFEST}", manifest.to_bytes())
        if f"{path}/{DAMAGE_MARK}" in listing:
            self.backend.delete(f"{path}/{DAMAGE_MARK}")
        return manifest

    def check(self, manifest: Manifest, *, hash_all: bool = False) -> None:
        """Raise `DamagedError` unless the artifact is whole. Costs two listings while it is."""
        listing = self.backend.list(manifest.path)
        if manifest.shards:
            listing |= self.backend.list(manifest.shards[0].path.rpartition("/")[0])
        for folder in manifest.folders:
            self._check_folder(folder, listing, hash_all)

    def _check_folder(self, folder: Folder, listing: Mapping[str, Entry], hash_all: bool) -> None:
        if f"{folder.path}/{MANIFEST}" not in listing:
            raise DamagedError(self.backend.url_of(folder.path), "its manifest is missing")
        marked = f"{folder.path}/{DAMAGE_MARK}" in listing
        for name, file in folder.files.items():
            entry = listing.get(f"{folder.path}/{name}")
            if hash_all or marked or entry is None or entry.stamp != file.stamp:
                with TemporaryDirectory(prefix="extabs-") as scratch:
                    self.download(folder, name, Path(scratch, "file"))

    def read(self, folder: Folder, name: str) -> bytes:
        data = self.backend.read(f"{folder.path}/{name}")
        if data is None or hashlib.sha256(data).hexdigest() != folder.files[name].sha256:
            self._condemn(folder, name, missing=data is None)
        return data

    def download(self, folder: Folder, name: str, target: Path) -> None:
        self.backend.download(f"{folder.path}/{name}", target)
        self._check_file(folder, name, target)

    def fetch(self, folder: Folder, target: Path, prefix: str = "") -> Path:
        """Copy the files under `prefix` into `target`, checking each."""
        for name in folder.files:
            if name.startswith(prefix):
                self.download(folder, name, target / name.removeprefix(prefix))
        return target

    def local_copy(self, folder: Folder, prefix: str = "") -> Path:
        """The checked files under `prefix`: in place if they are local, else fetched till exit."""
        if not self.backend.is_local:
            target = Path(mkdtemp(prefix="extabs-"))
            atexit.register(shutil.rmtree, target, ignore_errors=True)
            return self.fetch(folder, target, prefix)
        root = Path(self.backend.url_of(folder.path))
        for name in (name for name in folder.files if name.startswith(prefix)):
            self._check_file(folder, name, root / name)
        return root / prefix

    def rows(
        self, folder: Folder, table: str, columns: Sequence[str] | None = None
    ) -> Iterator[dict[str, Any]]:
        """The rows of a table, through all shards, holding one shard at a time."""
        name = f"{table}.parquet"
        for part in folder.folders if isinstance(folder, Manifest) else [folder]:
            if name in part.files:
                file = pq.ParquetFile(pa.BufferReader(self.read(part, name)))
                for batch in file.iter_batches(256, columns=columns, use_threads=False):
                    yield from batch.to_pylist()

    def _check_file(self, folder: Folder, name: str, file: Path) -> None:
        if not file.is_file() or file_digest(file) != folder.files[name].sha256:
            self._condemn(folder, name, missing=not file.is_file())

    def _condemn(self, folder: Folder, name: str, *, missing: bool) -> NoReturn:
        problem = f"{name} is missing" if missing else f"{name} has changed since it was written"
        if not missing:
            # Bits can rot under an unchanged stamp; the mark makes the next lookup hash the files.
            with suppress(ExtabsError):
                self.backend.write(f"{folder.path}/{DAMAGE_MARK}", problem.encode())
        raise DamagedError(self.backend.url_of(folder.path), problem)


def _key_path(recipe: Recipe) -> str:
    return f"keys/{recipe.stage}/{recipe.key}.json"


def _describe(recipe: Recipe, output: Output, path: str, files: dict[str, File]) -> Manifest:
    hashes = {name: file.sha256 for name, file in files.items()}
    return Manifest(
        path=path,
        digest=output.content_digest(hashes, recipe.protocol),
        protocol=recipe.protocol,
        files=files,
        tables=output.tables,
        counts=dict(sorted(output.counts.items())),
        stage=recipe.stage,
        version=recipe.version,
        key=recipe.key,
        settings=recipe.settings.model_dump(mode="json"),
        inputs=dict(recipe.inputs),
        shards=output.shards,
        figures=output.figures,
        created=datetime.now(UTC),
        seconds=round(time.perf_counter() - output.started, 3),
        device=output.device,
        libraries={name: _version(name) for name in _LIBRARIES if name in sys.modules},
    )


_version = cache(version)
