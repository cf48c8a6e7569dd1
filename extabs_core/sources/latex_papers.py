"""Telling which files make one LaTeX paper, in a folder that may hold many papers."""

import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import PurePosixPath

from extabs_core.readers.latex.roots import MAIN_NAMES, Standing, standing
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.sources.entries import Entry
from extabs_core.sources.formats import format_named, is_word_file
from extabs_core.sources.item import LatexFiles, too_large
from extabs_core.sources.latex_roots import Scan, distinct_roots, scan_tex
from extabs_core.sources.selection import is_latex_source
from extabs_core.sources.splits import split_named


@dataclass
class LatexPaper:
    folder: PurePosixPath
    path: PurePosixPath
    """What it is named after: its folder if it has that to itself, or else its root file."""
    root: Entry | None
    """None leaves the choice among several to the reader."""
    sources: list[Entry]

    def load(self) -> LatexFiles:
        if sum(entry.size for entry in self.sources) > MAX_DOCUMENT_BYTES:
            raise too_large()
        files = {self._name(entry): entry.read() for entry in self.sources}
        return LatexFiles(files, self._name(self.root) if self.root else None)

    def _name(self, entry: Entry) -> str:
        return str(entry.path.relative_to(self.folder))


def find_latex_papers(entries: Sequence[Entry]) -> tuple[list[LatexPaper], list[Entry]]:
    """The LaTeX papers, and the other entries that may hold documents."""
    if named := next((e for e in entries if e.named and format_named(e.path) == "latex"), None):
        return [LatexPaper(named.path.parent, named.path, named, list(entries))], []
    scans = {e.path: scan_tex(e) for e in entries if format_named(e.path) == "latex"}
    if not scans:
        return [], list(entries)
    papers, others = [], []
    for folder, members in _by_folder(entries, _paper_folders(scans)).items():
        found, rest = ([], members) if folder is None else _divide(folder, members, scans)
        papers += found
        others += [entry for entry in rest if format_named(entry.path) or is_word_file(entry.path)]
    return papers, others


def _paper_folders(scans: dict[PurePosixPath, Scan]) -> set[PurePosixPath]:
    """A folder with a root file, unless that only serves a paper further up."""
    with_roots = {path.parent for path, scan in scans.items() if scan.is_root}
    with_papers = {path.parent for path, scan in scans.items() if scan.may_be_paper}
    return {
        folder
        for folder in with_roots
        if not with_roots.intersection(folder.parents)
        or (folder in with_papers and standing(folder.name) <= Standing.DOUBTFUL)
    }


def _by_folder(
    entries: Iterable[Entry], folders: set[PurePosixPath]
) -> dict[PurePosixPath | None, list[Entry]]:
    members = defaultdict(list)
    for entry in entries:
        members[next((up for up in entry.path.parents if up in folders), None)].append(entry)
    return members


def _divide(
    folder: PurePosixPath, members: list[Entry], scans: dict[PurePosixPath, Scan]
) -> tuple[list[LatexPaper], list[Entry]]:
    """The papers of one folder, and its entries that are no part of them."""
    tex = {entry: scans[entry.path] for entry in members if entry.path in scans}
    sources, rest = _claim(members, tex)
    roots = distinct_roots(tex)
    if len(roots) > 1:
        shared = [
            _read_once(entry) for entry in sources if not (entry in tex and tex[entry].is_root)
        ]
        return [LatexPaper(folder, root.path, root, [root, *shared]) for root in roots], rest
    main = roots[0] if roots else next(entry for entry in tex if tex[entry].is_root)
    # A Word file in a paper's own folder is a letter or a draft.
    unclaimed = [entry for entry in rest if not (folder.name and is_word_file(entry.path))]
    if _fills(folder, main, claimed=len(members) - len(rest), unclaimed=len(unclaimed)):
        return [LatexPaper(folder, folder, None, sources)], []
    return [LatexPaper(folder, main.path, None, sources)], rest


def _claim(members: list[Entry], tex: dict[Entry, Scan]) -> tuple[list[Entry], list[Entry]]:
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
    is_project = claimed > 1 or main.path.stem.lower() in MAIN_NAMES
    return not unclaimed or (bool(folder.name) and is_project)


def _is_only_latex(path: PurePosixPath) -> bool:
    """A .txt or a .csv may be a paper's input, or a document of its own."""
    return format_named(path) in ("latex", None)


def _read_once(entry: Entry) -> Entry:
    """Going back for a shared file would unpack a compressed tar again, for each paper."""
    read = cache(entry.read)
    return replace(entry, open=lambda: io.BytesIO(read()))
