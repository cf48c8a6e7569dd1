"""Pins a source: its listing, and a digest of each document in it.

The key is the listing, so an untouched source is not read again. The content is the documents'
digests alone, so a source that was moved, renamed or reordered leaves every later stage cached.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict

import pyarrow as pa

from extabs.tasks.stage import Stage, Work
from extabs_core.document import Document, Reject
from extabs_core.errors import ExtabsError, InputError
from extabs_core.files import reaching
from extabs_core.hashing import digest_of
from extabs_core.settings.base import Group
from extabs_core.settings.reading import Columns
from extabs_core.sources import SourceFile, iter_items, list_source, read_documents
from extabs_core.store.output import Output


class Source(Group):
    url: str
    columns: Columns
    listing: str
    """A digest of the files' names and stamps."""


def pin(url: str, columns: Columns) -> Source:
    return Source(url=url, columns=columns, listing=_digest(_list(url)))


def require_a_document(url: str, columns: Columns) -> None:
    """Reads only as far as the first document."""
    rejects: list[Reject] = []
    with reaching(url):
        for read in read_documents(url, columns):
            if isinstance(read, Document):
                return
            rejects = rejects or [read]
    raise InputError(" ".join([f"{url} holds no document that can be read.", *map(str, rejects)]))


def build(work: Work[Source], out: Output) -> None:
    source = work.settings
    files = _list(source.url)
    if _digest(files) != source.listing:
        raise changed(source.url)

    def rows() -> Iterator[dict[str, str]]:
        # A broken table is one reject however many papers it held, so it counts by its size too.
        total, read, broken = max(sum(file.size for file in files), 1), 0, 0
        for count, item in enumerate(iter_items(files, source.columns), start=1):
            read, broken = read + item.size, broken + item.size * item.is_broken_file
            work.progress(min(read / total, 0.99), f"hashed {count} documents")
            yield {"digest": item.digest}
        out.figures["broken_share"] = broken / total

    with unchanged(source.url, files):
        require_a_document(source.url, source.columns)
        out.write_table("items", _ITEMS, rows())
    out.write_table("notes/files", _FILES, map(asdict, files))


@contextmanager
def unchanged(url: str, files: Sequence[SourceFile]) -> Iterator[None]:
    """Fail if one of `files` changes during the block. Files that are added do no harm."""
    try:
        with reaching(url):
            yield
    except FileNotFoundError as error:
        raise changed(url, error.filename) from error
    if names := sorted(file.name for file in set(files).difference(_list(url))):
        raise changed(url, names[0])


def _list(url: str) -> list[SourceFile]:
    with reaching(url):
        return list_source(url)


def _digest(files: Sequence[SourceFile]) -> str:
    return digest_of([asdict(file) for file in files])


def changed(url: str, name: str | None = None) -> ExtabsError:
    return ExtabsError(
        f"{name or 'A file'} of the source {url} changed during the run. "
        "Run again once nothing writes to it."
    )


_ITEMS = pa.schema({"digest": pa.string()})
_FILES = pa.schema(
    {"url": "string", "name": "string", "size": "int64", "stamp": "string", "named": "bool"}
)

SCAN = Stage("scan", 1, Source, build)
