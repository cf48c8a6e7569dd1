"""The splits that a source names, in a column or in its files and folders."""

import re
from collections.abc import Iterable
from typing import Literal

SourceSplit = Literal["train", "validation", "test"]

_NAMES: dict[str, SourceSplit] = {
    **dict.fromkeys(("train", "training"), "train"),
    **dict.fromkeys(("val", "valid", "validation", "dev", "devel", "development"), "validation"),
    **dict.fromkeys(("test", "testing"), "test"),
}
_DECORATION = re.compile(r"^split=|^partial-|(?:[ _-]?(?:set|data|split))?(?:\.[a-z0-9]+)*$")


def split_named(name: str) -> SourceSplit | None:
    """The split that a cell, a folder or an archive is called: `Test`, `dev_set`, `train.zip`."""
    return _NAMES.get(_DECORATION.sub("", name[:100].strip().lower()))


def split_of_folders(folders: Iterable[str]) -> SourceSplit | None:
    """The innermost folder that is named for a split decides."""
    return next(filter(None, map(split_named, reversed(list(folders)))), None)


def split_of_table(name: str) -> SourceSplit | None:
    """A table's name may hold more: `arxiv_train.jsonl`, `test-00000-of-00001.parquet`."""
    named = {_NAMES[word] for word in re.findall("[a-z]+", name.lower()) if word in _NAMES}
    return named.pop() if len(named) == 1 else None
