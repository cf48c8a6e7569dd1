"""A quick look at .tex files, to tell separate papers from the versions and parts of one."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from extabs_core.readers.decoding import decode
from extabs_core.readers.latex.roots import (
    MAIN_NAMES,
    Standing,
    declares_document,
    standing,
    without_comments,
)
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.sources.entries import Entry

_TITLE = re.compile(r"\\title\s*(?:\[[^\]]{0,300}\]\s*)?\{([^}]{1,300})")
_SECTION = re.compile(r"\\(?:section|chapter)\*?\s*[\[{]")
_SENTENCE = re.compile(r"[A-Za-z] [a-z]{2,20}\.(?:\s|\\end)")
_FILE_NAME = re.compile(
    r"\\[a-zA-Z]{0,20}(?:input|include|subfile|read|load|plot)[^{}]{0,200}\{([^{}]{1,300})\}"
)


class Scan(NamedTuple):
    is_root: bool
    may_be_paper: bool
    is_doubted: bool = False
    title: str = ""
    has_sections: bool = False
    has_sentences: bool = False
    mentions: frozenset[str] = frozenset()
    """The names of the files that it inputs or shows."""


def scan_tex(entry: Entry) -> Scan:
    if entry.size > MAX_DOCUMENT_BYTES:  # As a root, it is refused with a message.
        return Scan(is_root=True, may_be_paper=True, has_sentences=True)
    text = without_comments(decode(entry.read()))
    root, title = declares_document(text), _TITLE.search(text)
    stands = standing(entry.path.name, text)
    # A title and an abstract of its own each outweigh one step of doubt.
    lowest = Standing(bool(title) + ("{abstract}" in text))
    return Scan(
        is_root=root,
        may_be_paper=root and stands <= lowest,
        is_doubted=stands != Standing.PAPER,
        title=" ".join(title[1].lower().split()) if title else "",
        has_sections=bool(_SECTION.search(text)),
        has_sentences=bool(_SENTENCE.search(text)),
        mentions=frozenset(name.strip().rpartition("/")[2] for name in _FILE_NAME.findall(text)),
    )


def distinct_roots(scans: Mapping[Entry, Scan]) -> list[Entry]:
    """One root for each paper. Roots that share a title or a section are versions of one."""
    parts = {
        name: entry
        for entry, scan in scans.items()
        if scan.has_sections and not scan.is_root
        for name in (entry.path.name, entry.path.stem)
    }
    has_main = any(e.path.stem.lower() in MAIN_NAMES and s.may_be_paper for e, s in scans.items())
    seen: set[Entry | str] = set()
    roots = []
    for entry, scan in scans.items():
        marks: set[Entry | str] = {parts[name] for name in scan.mentions if name in parts}
        is_paper = scan.may_be_paper and (marks or scan.title or scan.has_sentences)
        marks |= {scan.title} if scan.title and not scan.title.startswith("\\") else set()
        if is_paper and not (has_main and scan.is_doubted) and seen.isdisjoint(marks):
            roots.append(entry)
            seen |= marks
    return roots
