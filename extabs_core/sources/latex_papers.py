"""Telling which files make one LaTeX paper, in a folder that may hold many papers."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from extabs_core.readers.decoding import decode
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.sources.entries import Entry, read_document
from extabs_core.sources.formats import format_named
from extabs_core.sources.item import LatexFiles, too_large
from extabs_core.sources.selection import is_latex_source
from extabs_core.sources.splits import split_named

_SIDE_DOCUMENT = re.compile(
    r"(?<![a-z])(?:supp(?:l\w*)?|si|appendi[a-z]+|rebuttal|response|reply|cover|letter|template"
    r"|slides|poster)(?![a-z])"
)
_MAIN_NAMES = ("main", "ms", "manuscript", "root")
_COMMENT = re.compile(r"(?<!\\)%.*")
_TITLE = re.compile(r"\\title\s*(?:\[[^\]]{0,300}\]\s*)?\{([^}]{1,300})")
_PROSE = re.compile(r"\\(?:section|chapter|abstract|begin\s*\{abstract\})")
_INCLUDES = re.compile(r"\\(?:input|include|subfile|import)\b")
_FILE_NAME = re.compile(
    r"\\[a-zA-Z]*(?:input|include|read|table|load|plot)[^{}]{0,200}\{([^{}]+)\}"
)


@dataclass
class LatexPaper:
    folder: PurePosixPath
    path: PurePosixPath
    """What it is named after: its folder if it has that to itself, or else its root file."""
    root: Entry | None
    """None leaves the choice among several to the reader."""
    sources: list[Entry] = field(default_factory=list)

    def load(self) -> LatexFiles:
        if sum(entry.size for entry in self.sources) > MAX_DOCUMENT_BYTES:
            raise too_large()
        files = {self._name(entry): _read(entry) for entry in self.sources}
        return LatexFiles(files, self._name(self.root) if self.root else None)

    def _name(self, entry: Entry) -> str:
        return str(entry.path.relative_to(self.folder))


class _Scan(NamedTuple):
    is_root: bool
    identity: str | None
    """Root files that agree in it are versions of one paper. None is no paper of its own."""
    mentions: frozenset[str]


def find_latex_papers(entries: Sequence[Entry]) -> tuple[list[LatexPaper], list[Entry]]:
    """The LaTeX papers, and the other entries that may hold documents."""
    if named := next((e for e in entries if e.named and format_named(e.path) == "latex"), None):
        return [LatexPaper(named.path.parent, named.path, named, list(entries))], []
    scans = {e.path: _scan(e) for e in entries if format_named(e.path) == "latex"}
    if not scans:
        return [], list(entries)
    papers, others = [], []
    for folder, members in _by_folder(entries, _paper_folders(scans)).items():
        found, rest = ([], members) if folder is None else _divide(folder, members, scans)
        papers += found
        others += [entry for entry in rest if format_named(entry.path)]
    return papers, others


def _scan(entry: Entry) -> _Scan:
    from extabs_core.readers.latex import is_root

    if entry.size > MAX_DOCUMENT_BYTES:
        return _Scan(True, None, frozenset())
    data = _read(entry)
    text = _COMMENT.sub("", decode(data))
    mentions = frozenset(PurePosixPath(name.strip()).name for name in _FILE_NAME.findall(text))
    root = is_root(data)
    return _Scan(root, _identity(entry.path, text) if root else None, mentions)


def _identity(path: PurePosixPath, text: str) -> str | None:
    if _SIDE_DOCUMENT.search(path.stem.lower()):
        return None
    if title := _TITLE.search(text):
        return " ".join(title[1].lower().split())
    return str(path) if _PROSE.search(text) or not _INCLUDES.search(text) else None


def _paper_folders(scans: dict[PurePosixPath, _Scan]) -> set[PurePosixPath]:
    """A folder with a root file, unless that only serves a paper further up."""
    with_roots = {path.parent for path, scan in scans.items() if scan.is_root}
    with_papers = {path.parent for path, scan in scans.items() if scan.identity}
    return {
        folder
        for folder in with_roots
        if not with_roots.intersection(folder.parents)
        or (folder in with_papers and not _SIDE_DOCUMENT.search(folder.name.lower()))
    }


def _by_folder(
    entries: Iterable[Entry], folders: set[PurePosixPath]
) -> dict[PurePosixPath | None, list[Entry]]:
    members = defaultdict(list)
    for entry in entries:
        members[next((up for up in entry.path.parents if up in folders), None)].append(entry)
    return members


def _divide(
    folder: PurePosixPath, members: list[Entry], scans: dict[PurePosixPath, _Scan]
) -> tuple[list[LatexPaper], list[Entry]]:
    """The papers of one folder, and its entries that are no part of them."""
    tex = {entry: scans[entry.path] for entry in members if entry.path in scans}
    sources, rest = _claim(members, tex)
    roots = list({scan.identity: entry for entry, scan in tex.items() if scan.identity}.values())
    if len(roots) > 1:
        shared = [entry for entry in sources if not (entry in tex and tex[entry].is_root)]
        return [LatexPaper(folder, root.path, root, [root, *shared]) for root in roots], rest
    main = roots[0] if roots else next(entry for entry in tex if tex[entry].is_root)
    if _fills(folder, main, claimed=len(members) - len(rest), unclaimed=len(rest)):
        return [LatexPaper(folder, folder, None, sources)], []
    return [LatexPaper(folder, main.path, None, sources)], rest


def _claim(members: list[Entry], tex: dict[Entry, _Scan]) -> tuple[list[Entry], list[Entry]]:
    """The LaTeX sources, and what is neither a source, a figure, data nor a compiled copy."""
    mentions = {name for scan in tex.values() for name in scan.mentions}
    compiled = {entry.path.with_suffix(".pdf") for entry in tex}
    sources, rest = [], []
    for entry in members:
        is_mentioned = not mentions.isdisjoint((entry.path.name, entry.path.stem))
        if is_latex_source(entry.path) and (is_mentioned or _is_only_latex(entry.path)):
            sources.append(entry)
        elif not is_mentioned and entry.path not in compiled:
            rest.append(entry)
    return sources, rest


def _fills(folder: PurePosixPath, main: Entry, claimed: int, unclaimed: int) -> bool:
    """Whether the folder is the paper's own, with its unused figures and notes.

    At the top of a source, a file that the paper never mentions is read, as formats may be mixed.
    """
    if split_named(folder.name) and not format_named(folder):
        return False
    is_project = claimed > 1 or main.path.stem.lower() in _MAIN_NAMES
    return not unclaimed or (bool(folder.name) and is_project)


def _is_only_latex(path: PurePosixPath) -> bool:
    """A .txt or a .csv may be a paper's input, or a document of its own."""
    return format_named(path) in ("latex", None)


def _read(entry: Entry) -> bytes:
    with entry.open() as stream:
        return read_document(stream)
