"""One paper's files, in memory: which is the root, and which one an `\\input` names."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import PurePosixPath

from extabs_core.errors import UnreadableError
from extabs_core.readers.declarations import latex_encoding
from extabs_core.readers.decoding import check_one_encoding, decode
from extabs_core.readers.latex.roots import (
    MAIN_NAMES,
    declares_document,
    standing,
    without_comments,
)

TEX_SUFFIXES = (".tex", ".ltx", ".latex")

_INPUT = re.compile(
    r"\\(?:input|include|subfile)\b[ {]*+([^{}\s\\]+)"
    r"|\\(?:sub)?import\*?\{([^{}]*)\}\{([^{}]+)"
)
_ABSTRACT = re.compile(r"[{\\]abstract\b", re.IGNORECASE)


class Project:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._by_lower_case = {path.lower(): path for path in sorted(files)}
        self._texts: dict[str, str] = {}
        self._encodings = _declared_encodings(files)

    def text(self, path: str) -> str:
        if path not in self._texts:
            try:
                self._texts[path] = decode(self._files[path], self._encodings[path])
            except UnreadableError as error:
                raise UnreadableError(error.reason, f"{path}: {error.detail}") from error
        return self._texts[path]

    def checked_text(self, path: str) -> str:
        """For a file whose words are read. A stray byte in a style file does no harm."""
        check_one_encoding(self._files[path], path)
        return self.text(path)

    def texts(self, suffixes: tuple[str, ...]) -> dict[str, str]:
        """The files of a kind. One that is not text matters only if the paper inputs it."""
        texts = {}
        for path in sorted(self._files):
            if path.lower().endswith(suffixes):
                with suppress(UnreadableError):
                    texts[path] = self.text(path)
        return texts

    def find(self, name: str, folders: Iterable[str], suffix: str = ".tex") -> str | None:
        """The file that `name` means in the first of `folders` to hold it, in any letter case."""
        for folder in folders:
            path = posixpath.normpath(posixpath.join(folder, name))
            for candidate in (path + suffix, path):
                if candidate in self._files:
                    return candidate
                if candidate.lower() in self._by_lower_case:
                    return self._by_lower_case[candidate.lower()]
        return None

    def roots(self) -> list[str]:
        """The likeliest root, and then any other that is large enough to be the paper."""
        texts = {path: without_comments(text) for path, text in self.texts(TEX_SUFFIXES).items()}
        candidates = [path for path, text in texts.items() if declares_document(text)] or [*texts]
        if len(candidates) < 2:
            return candidates
        names = {path: _input_names(text) for path, text in texts.items()}
        abstracts = {path for path, text in texts.items() if _ABSTRACT.search(text)}
        standings = {path: standing(path, texts[path]) for path in candidates}
        highest = min(standings.values())
        reach = {p: self._reach(p, names) for p in candidates if standings[p] == highest}
        parts = {part for path in reach for part in reach[path] - {path}}

        def rank(path: str) -> tuple[bool, float]:
            size = sum(len(texts[part]) for part in reach[path])
            bonus = 2 if PurePosixPath(path).stem.lower() in MAIN_NAMES else 1
            return bool(reach[path] & abstracts), size * bonus

        best, *others = sorted([p for p in reach if p not in parts] or reach, key=rank)[::-1]
        return [best, *(path for path in others if rank(path)[1] > rank(best)[1] / 4)]

    def _reach(self, root: str, names: Mapping[str, list[str]]) -> set[str]:
        reached, waiting = {root}, [root]
        while waiting:
            path = waiting.pop()
            folders = (posixpath.dirname(root), posixpath.dirname(path))
            found = {part for name in names[path] if (part := self.find(name, folders)) in names}
            new = {part for part in found if part and part not in reached}
            reached |= new
            waiting += new
        return reached


def _declared_encodings(files: Mapping[str, bytes]) -> dict[str, str | None]:
    """Each file's own, or else the one that the others agree on."""
    own = {
        path: latex_encoding(files[path]) for path in files if path.lower().endswith(TEX_SUFFIXES)
    }
    named = set(own.values()) - {None, "utf_8"}
    shared = named.pop() if len(named) == 1 else None
    return {path: own.get(path) or shared for path in files}


def _input_names(text: str) -> list[str]:
    return [name or posixpath.join(folder, file) for name, folder, file in _INPUT.findall(text)]
