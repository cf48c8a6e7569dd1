"""Hashes what a store holds, and follows every reference.

Damage that lies off a run's path would be reported for ever. So `verify` leaves a list of what it
found, and the next run drops the keys and records on that list that are still damaged.
"""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from extabs_core.errors import ExtabsError
from extabs_core.registry.history import History, LostEventError, model_names
from extabs_core.store import layout
from extabs_core.store.manifest import MANIFEST, Manifest, Pointer, Ref
from extabs_core.store.record import DamagedError, Record
from extabs_core.store.runs import Run
from extabs_core.store.store import HEADER, STORE_FILE, Store

log = logging.getLogger(__name__)

FINDINGS = "findings.json"


class Findings(Record):
    suspects: list[str]
    """Keys, checkpoints' manifests and runs' records, which lead to damage and can be spared."""


@dataclass
class Report:
    files: int = 0
    bytes: int = 0
    damage: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """Folders that are not whole and that nothing refers to, such as a killed writer's."""


def verify(store: Store) -> Report:
    audit, folders = _Audit(store), layout.artifacts(store) | layout.checkpoints(store)
    saved = [f"{folder}/{MANIFEST}" for folder in folders if folder.startswith("checkpoints/")]
    roots = [*layout.keys(store), *saved, *layout.runs(store)]
    suspects = {root: damage for root in roots if (damage := audit.root(root))}
    found = [one for damage in suspects.values() for one in damage]
    found += [one for name in model_names(store) for one in audit.history(name)]
    if store.backend.read(STORE_FILE) != HEADER:
        found.append(str(DamagedError(store.backend.url_of(STORE_FILE), "it is not as written")))
    report = audit.report
    report.damage = list(dict.fromkeys(found))
    report.unused = [store.backend.url_of(one) for one in audit.unsound(folders)]
    with suppress(ExtabsError):  # A store that is full or read-only can still be verified.
        if found:
            store.backend.write(FINDINGS, Findings(suspects=list(suspects)).to_bytes())
        else:
            store.backend.delete(FINDINGS)
    return report


def clear_damage(store: Store) -> Store:
    """Act on what the last `verify` found. One request, if it found nothing."""
    if (data := store.backend.read(FINDINGS)) is None:
        return store
    audit = _Audit(store)
    with suppress(DamagedError):
        for root in Findings.from_bytes(data, FINDINGS).suspects:
            if damage := audit.root(root):
                log.warning("%s It is set aside, and rebuilt when it is needed.", damage[0])
                store.backend.delete(root)
    for name in model_names(store):
        with suppress(LostEventError):
            History(store, name).mend()
    store.backend.write(STORE_FILE, HEADER)
    store.backend.delete(FINDINGS)
    return store


class _Audit:
    """Each method returns the damage that it found. No folder is hashed twice."""

    def __init__(self, store: Store) -> None:
        self._store, self.report = store, Report()
        self._seen: dict[str, list[str]] = {}

    def root(self, path: str) -> list[str]:
        try:
            if path.startswith("keys/"):
                damage = self._artifact(self._store.load(Pointer, path).artifact)
            elif path.startswith("runs/"):
                damage = _failure(partial(self._store.load, Run, path))
            else:
                damage = self._folder(path.removesuffix(f"/{MANIFEST}"))
        except DamagedError as error:
            damage = [str(error)]
        # What is gone was never finished, or has just been freed.
        return damage if damage and self._store.backend.is_file(path) else []

    def history(self, name: str) -> list[str]:
        try:
            history = History(self._store, name)
        except LostEventError as error:
            return [str(error)]
        models = [one for model in history.ever_champions for one in self._artifact(model)]
        return [*map(str, history.damage()), *models]

    def unsound(self, folders: Iterable[str]) -> list[str]:
        """Those of `folders` that are not whole, and that no reference has led to."""
        unreached = [folder for folder in folders if folder not in self._seen]
        return [folder for folder in unreached if self._folder(folder)]

    def _artifact(self, ref: Ref) -> list[str]:
        return self._folder(ref.path) or _failure(partial(self._store.manifest, ref))

    def _folder(self, path: str) -> list[str]:
        if path not in self._seen:
            try:
                self._seen[path] = self._hashed(self._store.load(Manifest, f"{path}/{MANIFEST}"))
            except DamagedError as error:
                self._seen[path] = [str(error)]
        return self._seen[path]

    def _hashed(self, manifest: Manifest) -> list[str]:
        self.report.files += len(manifest.files)
        self.report.bytes += sum(file.size for file in manifest.files.values())
        checks = [partial(self._store.check_file, manifest, name) for name in manifest.files]
        shards = [one for shard in manifest.shards for one in self._artifact(shard)]
        return [one for check in checks for one in _failure(check)] + shards


def _failure(check: Callable[[], object]) -> list[str]:
    try:
        check()
    except DamagedError as error:
        return [str(error)]
    return []
