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
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from extabs_core.errors import ExtabsError, InputError
from extabs_core.hashing import digest_of, file_digest
from extabs_core.scratch import filling_scratch, scratch_folder
from extabs_core.store.backend import Backend, Entry
from extabs_core.store.manifest import (
    DAMAGE_MARK,
    KEEP_MARK,
    MANIFEST,
    File,
    Folder,
    Manifest,
    Pointer,
    Recipe,
    Ref,
    key_path,
)
from extabs_core.store.output import Output
from extabs_core.store.record import FORMAT, DamagedError, Record, refuse_newer

log = logging.getLogger(__name__)
R = TypeVar("R", bound=Record)

STORE_FILE = "extabs-store.json"
HEADER = json.dumps({"format": FORMAT}).encode()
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
            self.backend.write(STORE_FILE, HEADER)
        return self

    def existing(self) -> "Store":
        if not self.exists():
            raise InputError(f"There is no store at {self.url}. Name yours with --store.")
        return self

    def load(self, kind: type[R], path: str) -> R:
        return kind.from_bytes(self.backend.read(path), self.backend.url_of(path))

    def manifest(self, ref: Ref) -> Manifest:
        manifest = self.load(Manifest, f"{ref.path}/{MANIFEST}")
        if (manifest.path, manifest.digest) != (ref.path, ref.digest):
            raise DamagedError(self.backend.url_of(ref.path), "its manifest is another's")
        return manifest

    def find(self, recipe: Recipe) -> Manifest | None:
        """The whole artifact that the recipe's key points to, if there is one."""
        path = key_path(recipe.stage, recipe.key)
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
        self.backend.write(
            key_path(recipe.stage, recipe.key), Pointer(artifact=artifact).to_bytes()
        )

    def forget(self, recipe: Recipe) -> None:
        self.backend.delete(key_path(recipe.stage, recipe.key))

    def keep(self, artifact: Ref, why: str) -> None:
        """Bar `gc` from freeing it."""
        self.backend.write(f"{artifact.path}/{KEEP_MARK}", f"{why}\n".encode())

    def remove(self, paths: Iterable[str]) -> None:
        """Manifests go first, so that a kill leaves a leftover and not a damaged artifact."""
        for path in sorted(paths, key=lambda path: not path.endswith(MANIFEST)):
            self.backend.delete(path)

    def build(self, recipe: Recipe, fill: Callable[[Output], None]) -> Manifest:
        """Let `fill` write an artifact, commit it, and point the recipe's key to it."""
        with scratch_folder() as scratch:
            output = Output(scratch)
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
            entry, size = listing.get(f"{path}/{name}"), (output.folder / name).stat().st_size
            if entry is None or entry.size != size:
                raise DamagedError(self.backend.url_of(path), f"{name} did not arrive whole")
            files[name] = File(size=size, sha256=sha256, stamp=entry.stamp)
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
                self.check_file(folder, name)

    def check_file(self, folder: Folder, name: str) -> None:
        self._expect(folder, name, self.backend.digest(f"{folder.path}/{name}"))

    def read(self, folder: Folder, name: str) -> bytes:
        data = self.backend.read(f"{folder.path}/{name}")
        self._expect(folder, name, None if data is None else hashlib.sha256(data).hexdigest())
        return data or b""

    def download(self, folder: Folder, name: str, target: Path) -> None:
        self.backend.download(f"{folder.path}/{name}", target)
        self._expect(folder, name, file_digest(target) if target.is_file() else None)

    def fetch(self, folder: Folder, target: Path, prefix: str = "") -> Path:
        """Copy the files under `prefix` into `target`, checking each."""
        for name in folder.files:
            if name.startswith(prefix):
                self.download(folder, name, target / name.removeprefix(prefix))
        return target

    def local_copy(self, folder: Folder, prefix: str = "") -> Path:
        """The checked files under `prefix`: in place if they are local, else fetched till exit."""
        if not self.backend.is_local:
            with filling_scratch():
                target = Path(mkdtemp(prefix="extabs-"))
                atexit.register(shutil.rmtree, target, ignore_errors=True)
                return self.fetch(folder, target, prefix)
        for name in (name for name in folder.files if name.startswith(prefix)):
            self.check_file(folder, name)
        return Path(self.backend.url_of(folder.path), prefix)

    def rows(
        self,
        folder: Folder,
        table: str,
        columns: Sequence[str] | None = None,
        wanted: Callable[[str], bool] | None = None,
    ) -> Iterator[dict[str, Any]]:
        """The rows of a table, or those whose uid is `wanted`, holding one shard at a time."""
        name = f"{table}.parquet"
        for part in folder.folders if isinstance(folder, Manifest) else [folder]:
            if name in part.files:
                file = pq.ParquetFile(pa.BufferReader(self.read(part, name)))
                for batch in file.iter_batches(256, columns=columns, use_threads=False):
                    if wanted:
                        batch = batch.filter(list(map(wanted, batch["uid"].to_pylist())))
                    yield from batch.to_pylist()

    def _expect(self, folder: Folder, name: str, found: str | None) -> None:
        """`found` is the file's hash, or None if it is not there."""
        if found == folder.files[name].sha256:
            return
        problem = f"{name} has changed since it was written" if found else f"{name} is missing"
        if found:
            with suppress(ExtabsError):
                self.backend.write(f"{folder.path}/{DAMAGE_MARK}", problem.encode())
        raise DamagedError(self.backend.url_of(folder.path), problem)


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
        serves=output.serves,
        figures=output.figures,
        created=datetime.now(UTC),
        seconds=round(time.perf_counter() - output.started, 3),
        device=output.device,
        libraries={name: _version(name) for name in _LIBRARIES if name in sys.modules},
    )


_version = cache(version)
