"""A store with two models, made once, of which each test gets a copy."""

import functools
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from extabs_core.store.store import Store
from support.walking import WORSE, Walked, tiny_corpus, walk

_FOLDER = tempfile.TemporaryDirectory(prefix="extabs-tests-")


class Trained(NamedTuple):
    source: Path
    store: Store
    first: Walked
    """The earlier champion."""
    second: Walked
    """The champion."""


def trained(folder):
    """Both paths hold a space, brackets and a letter that is not ASCII."""
    original = _original()
    store = shutil.copytree(original.store.url, folder / "stöck [1]")
    return original._replace(store=Store(str(store)))


@functools.cache
def _original():
    source, store = tiny_corpus(Path(_FOLDER.name, "pâpers [a-z]")), Path(_FOLDER.name, "[stöck] 0")
    return Trained(source, Store(str(store)), walk(source, store, WORSE), walk(source, store))
