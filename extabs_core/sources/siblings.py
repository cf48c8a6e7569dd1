"""The files that a lone .tex file may input. It may lie in a home folder, so few are listed."""

import re
from pathlib import PurePosixPath
from typing import Any

from extabs_core.readers.decoding import decode
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES, MAX_INPUT_DEPTH
from extabs_core.sources.selection import is_hidden, is_latex_source

_LARGEST_VALUE_FILE = 1_000_000
_WORD = re.compile(r"[^\W\d_]+")
_ARGUMENT = re.compile(r"\{[^{}]{1,300}(?=[{}])|\\input\s+\S+")


def latex_siblings(fs: Any, root: str) -> dict[str, Any]:
    """The listing of each source file whose name is mentioned by `root`, or by one of those.

    Only a name's words are compared, since macros may build the rest: `\\input{\\dir/ch\\n}`.
    """
    folder = PurePosixPath(root).parent
    waiting = _children(fs, str(folder))
    waiting.pop(root, None)
    mentioned = _words(PurePosixPath(root).stem) | _mentions(fs, root, fs.size(root))
    found = {}
    while paths := [path for path in waiting if _words(PurePosixPath(path).stem) <= mentioned]:
        for path in paths:
            info = waiting.pop(path)
            if not fs.isdir(path):
                found[path] = info
                mentioned |= _mentions(fs, path, info["size"])
            elif len(PurePosixPath(path).relative_to(folder).parts) < MAX_INPUT_DEPTH:
                waiting.update(_children(fs, path))
    return found


def _children(fs: Any, folder: str) -> dict[str, Any]:
    try:
        listing = fs.ls(folder, detail=True)
    except PermissionError:
        return {}
    names = ((PurePosixPath(PurePosixPath(info["name"]).name), info) for info in listing)
    return {
        info["name"]: info
        for name, info in names
        if not is_hidden(name)
        and (info["type"] == "directory" or _may_be_input(name, info["size"]))
    }


def _may_be_input(name: PurePosixPath, size: int) -> bool:
    """A large .txt beside a paper is a corpus, not one of its values."""
    return is_latex_source(name) and (name.suffix != ".txt" or size < _LARGEST_VALUE_FILE)


def _mentions(fs: Any, path: str, size: int) -> set[str]:
    if size > MAX_DOCUMENT_BYTES or not fs.exists(path):
        return set()
    return _words(" ".join(_ARGUMENT.findall(decode(fs.cat_file(path)))))


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))
