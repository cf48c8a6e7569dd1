"""Zip and tar archives as folders. They are read in place: nothing is ever unpacked to disk."""

import io
import posixpath
import tarfile
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from extabs_core.errors import UnreadableError
from extabs_core.readers.limits import MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES, MAX_DOCUMENT_BYTES
from extabs_core.sources.entries import Entry
from extabs_core.sources.latex_papers import find_latex_papers
from extabs_core.sources.selection import is_hidden, select
from extabs_core.sources.splits import split_named


def archive_entries(format: str, stream: IO[bytes], path: PurePosixPath) -> list[Entry]:
    """The wanted members, in the archive's own order: a compressed tar is slow in any other."""
    members, size, within_limits = [], 0, True
    for member in _zip_members(stream) if format == "zip" else _tar_members(stream):
        members.append(member)
        size += member.size
        if within_limits and (size > MAX_ARCHIVE_BYTES or len(members) > MAX_ARCHIVE_FILES):
            within_limits = False
            if format == "tar":  # Listing the rest of a tar means unpacking it.
                _check_is_corpus(_wanted(members, path), path)
    entries = _wanted(members, path)
    if not within_limits:
        _check_is_corpus(entries, path)
    if not entries:
        raise UnreadableError("no papers", "The archive holds no file that extabs reads.")
    return entries


def _zip_members(stream: IO[bytes]) -> Iterator[Entry]:
    archive = zipfile.ZipFile(stream)
    for member in archive.infolist():
        if not member.is_dir():
            yield Entry(_path(member.filename), member.file_size, partial(archive.open, member))


def _tar_members(stream: IO[bytes]) -> Iterator[Entry]:
    """Links are left out, as they could only point outside or at another member."""
    archive = tarfile.TarFile(fileobj=stream)
    for member in archive:
        if member.isfile():
            yield Entry(_path(member.name), member.size, partial(_open_member, archive, member))


def _open_member(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    """A nested archive is held in memory, as each step back in it would unpack this one again."""
    stream = archive.extractfile(member) or io.BytesIO()
    return io.BytesIO(stream.read()) if member.size <= MAX_DOCUMENT_BYTES else stream


def _path(name: str) -> PurePosixPath:
    """A name that climbs out with `..` stays so, and is then left out as hidden."""
    return PurePosixPath(posixpath.normpath(name.replace("\\", "/").lstrip("/")))


def _wanted(members: list[Entry], archive: PurePosixPath) -> list[Entry]:
    wanted = select(member.path for member in members)
    wrapper = _wrapper([member.path for member in members if not is_hidden(member.path)])
    return [
        replace(member, path=archive / member.path.relative_to(wrapper))
        for member in members
        if member.path in wanted
    ]


def _wrapper(paths: list[PurePosixPath]) -> str:
    """The one folder around all the members, unless it names their split."""
    tops = {path.parts[0] if len(path.parts) > 1 else "" for path in paths}
    top = tops.pop() if len(tops) == 1 else ""
    return "" if split_named(top) else top


def _check_is_corpus(entries: list[Entry], archive: PurePosixPath) -> None:
    papers, _ = find_latex_papers(entries)
    if not entries or [paper.folder for paper in papers] == [archive]:
        raise UnreadableError(
            "too large",
            f"One paper's archive may unpack to {MAX_ARCHIVE_BYTES // 1_000_000} MB and "
            f"{MAX_ARCHIVE_FILES:,} files. Leave out its figures and data.",
        )
