"""Frees what no model, recent run or live lease uses.

A run records a stage as running before it looks anything up, and what it used before it records
the stage as done. `gc` deletes the keys first, reads the runs again, and only then deletes files.
So either the run finds no key, or `gc` finds the run.
"""

import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from extabs_core.registry.history import FOLDERS, History, model_names
from extabs_core.store import layout
from extabs_core.store.layout import Files
from extabs_core.store.manifest import KEEP_MARK, MANIFEST, Manifest, Pointer
from extabs_core.store.record import DamagedError, Record
from extabs_core.store.runs import LEASE, Run
from extabs_core.store.store import Store

R = TypeVar("R", bound=Record)

_DAY = 86_400
_CLOCK_SKEW = 3600


class Garbage(NamedTuple):
    path: str
    files: Files

    @property
    def kind(self) -> str:
        top, stage, *_ = self.path.split("/")
        is_partial = self.path in self.files
        return "unfinished writes" if is_partial else stage if top == "artifacts" else top

    @property
    def size(self) -> int:
        return sum(entry.size for entry in self.files.values())


def collect_garbage(store: Store, days: float, *, delete: bool) -> list[Garbage]:
    """What can go or, with `delete`, what went. A run is recent for `days` after it ended."""
    since = time.time() - days * _DAY
    survey = _Survey(store, since)
    garbage = survey.garbage()
    if not delete:
        return garbage
    doomed = {one.path for one in garbage}
    store.remove(key for key, folder in survey.targets.items() if folder in doomed)
    still = {one.path for one in _Survey(store, since).garbage(among=doomed)}
    freed = [one for one in garbage if one.path in still and _free(store, one)]
    _drop_keys_to(store, {one.path for one in freed}, since)
    return freed


@dataclass(frozen=True)
class _Survey:
    """One look at a store: the files first, and then who uses them."""

    store: Store
    since: float

    @cached_property
    def targets(self) -> dict[str, str]:
        """The folder that each key points to."""
        pointers = self._readable(Pointer, layout.keys(self.store))
        return {key: pointer.artifact.path for key, pointer in pointers.items()}

    def garbage(self, among: Collection[str] | None = None) -> list[Garbage]:
        """All that is not `among` is taken to be in use."""
        artifacts, checkpoints = layout.artifacts(self.store), layout.checkpoints(self.store)
        partial = layout.partial_files(self.store, ["artifacts", "keys", "runs", *FOLDERS])
        spared = artifacts.keys() - among if among is not None else set()
        kept = self._with_their_parts(spared | self._used(artifacts), artifacts)
        unused = {
            **{folder: files for folder, files in artifacts.items() if folder not in kept},
            **{path: files for path, files in checkpoints.items() if not self._resumes(path)},
        }
        abandoned = {
            path: {path: entry}
            for path, entry in partial.items()
            if entry.modified < time.time() - LEASE.total_seconds()
            and "/".join(path.split("/")[:3]) not in unused
        }
        return [Garbage(*item) for item in sorted((unused | abandoned).items())]

    def _used(self, artifacts: dict[str, Files]) -> set[str]:
        keyed, histories = set(self.targets.values()), model_names(self.store)
        live = [stage for run in self._runs if run.alive for stage in run.stages]
        busy = tuple(f"artifacts/{stage.name}" for stage in live if stage.status == "running")
        return {
            *(one.path for name in histories for one in History(self.store, name).ever_champions),
            *(ref.path for run in self._runs for ref in run.uses),
            *(folder for folder, files in artifacts.items() if f"{folder}/{KEEP_MARK}" in files),
            *(folder for folder in artifacts if folder.startswith(busy)),
            # Such as the shards of a stage that failed, from which the next run goes on.
            *(folder for folder in keyed & artifacts.keys() if self._is_new(artifacts[folder])),
        }

    def _with_their_parts(self, used: set[str], artifacts: Iterable[str]) -> set[str]:
        """With their shards, and with the hints that serve those."""
        wholes = [f"{folder}/{MANIFEST}" for folder in artifacts if "-shard/" not in folder]
        manifests, keyed = self._readable(Manifest, wholes).values(), set(self.targets.values())
        kept = used | {shard.path for one in manifests if one.path in used for shard in one.shards}
        hints = {one.path for one in manifests if not kept.isdisjoint(one.serves)}
        return kept | (hints & keyed)

    def _resumes(self, checkpoint: str) -> bool:
        """Whether it leads to an artifact that a run wanted, and that is not there yet."""
        key = checkpoint.split("/")[1]
        wanting = [run for run in self._runs if key in run.keys]
        is_built = any(path.endswith(f"/{key}.json") for path in self.targets)
        return any(run.alive or not is_built for run in wanting)

    def _is_new(self, files: Files) -> bool:
        return any(entry.modified > self.since for entry in files.values())

    @cached_property
    def _runs(self) -> list[Run]:
        """Those that are live or recent."""
        earliest = min(self.since, time.time() - LEASE.total_seconds()) - _CLOCK_SKEW
        paths = [path for path, one in layout.runs(self.store).items() if one.modified > earliest]
        runs = self._readable(Run, paths).values()
        return [run for run in runs if run.alive or run.renewed.timestamp() > self.since]

    def _readable(self, kind: type[R], paths: Iterable[str]) -> dict[str, R]:
        def records() -> Iterator[tuple[str, R]]:
            for path, data in self.store.backend.read_all(list(paths)).items():
                with suppress(DamagedError):
                    yield path, kind.from_bytes(data, self.store.backend.url_of(path))

        return dict(records())


def _drop_keys_to(store: Store, freed: set[str], since: float) -> None:
    """A run may have rebuilt a folder, and pointed to it, just as it was being freed."""
    for key, folder in _Survey(store, since).targets.items():
        if folder in freed and not store.backend.is_file(f"{folder}/{MANIFEST}"):
            store.backend.delete(key)


def _free(store: Store, garbage: Garbage) -> bool:
    """False if the folder has come back into use, by a rebuild or by a promotion."""
    backend, manifest = store.backend, f"{garbage.path}/{MANIFEST}"
    if garbage.path not in garbage.files and backend.list(garbage.path) != garbage.files:
        return False
    if garbage.kind == "bundle" and (data := backend.read(manifest)):
        # A promotion marks the folder and then looks for the manifest; this does the reverse.
        backend.delete(manifest)
        if backend.is_file(f"{garbage.path}/{KEEP_MARK}"):
            backend.write(manifest, data)
            return False
    store.remove(garbage.files)
    return True
