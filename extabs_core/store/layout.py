"""A store's files, sorted by what they are. Files that extabs did not write are left out."""

import re
from collections import defaultdict
from collections.abc import Iterable

from extabs_core.store.backend import PARTIAL, Entry
from extabs_core.store.store import Store

Files = dict[str, Entry]

_ARTIFACT = re.compile(r"(artifacts/[a-z][a-z-]*/[0-9a-f]{16})/")
_CHECKPOINT = re.compile(r"(checkpoints/[0-9a-f]{32}/\d+/[0-9a-f]{16})/")
_KEY = re.compile(r"keys/[a-z][a-z-]*/[0-9a-f]{32}\.json")
_RUN = re.compile(r"runs/[^/]+\.json")
_PARTIAL = re.compile(rf".*/\.[0-9a-f]{{32}}{re.escape(PARTIAL)}")


def artifacts(store: Store) -> dict[str, Files]:
    return _by_folder(store.backend.list("artifacts"), _ARTIFACT)


def checkpoints(store: Store) -> dict[str, Files]:
    return _by_folder(store.backend.list("checkpoints"), _CHECKPOINT)


def keys(store: Store) -> Files:
    return _matching(store, ["keys"], _KEY)


def runs(store: Store) -> Files:
    return _matching(store, ["runs"], _RUN)


def partial_files(store: Store, folders: Iterable[str]) -> Files:
    """The files that are being written, or whose writer was killed."""
    return _matching(store, folders, _PARTIAL)


def _matching(store: Store, folders: Iterable[str], pattern: re.Pattern[str]) -> Files:
    listed = (item for folder in folders for item in store.backend.list(folder).items())
    return {path: entry for path, entry in listed if pattern.fullmatch(path)}


def _by_folder(files: Files, pattern: re.Pattern[str]) -> dict[str, Files]:
    folders: dict[str, Files] = defaultdict(dict)
    for path, entry in files.items():
        if match := pattern.match(path):
            folders[match[1]][path] = entry
    return dict(folders)
