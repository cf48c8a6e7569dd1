"""Walking a source's files, archives and tables, one item at a time."""

import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from extabs_core.errors import UnreadableError
from extabs_core.files import filesystem
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.settings.reading import Columns
from extabs_core.sources.archives import archive_entries
from extabs_core.sources.entries import HEAD_BYTES, Entry, buffered, read_document
from extabs_core.sources.formats import (
    FORMATS,
    Table,
    detect,
    format_named,
    is_word_file,
    without_suffixes,
)
from extabs_core.sources.item import (
    UNREADABLE_FILE,
    Item,
    LatexFiles,
    make_item,
    rejected_item,
    too_large,
)
from extabs_core.sources.latex_papers import LatexPaper, find_latex_papers
from extabs_core.sources.listing import SourceFile
from extabs_core.sources.splits import split_of_folders, split_of_table
from extabs_core.sources.tables import table_items
from extabs_core.sources.transport import Transported, TransportError

# arXiv's bulk downloads are tars of gzipped tars.
_MAX_WRAPPINGS = 6
# zipfile raises RuntimeError for a locked member; pyarrow's errors are ValueErrors and OSErrors.
_BROKEN_CONTENT = (
    *(OSError, EOFError, ValueError, RuntimeError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError),
)


def iter_items(files: Sequence[SourceFile], columns: Columns) -> Iterator[Item]:
    """The items of a whole listing, since files tell together which of them are one paper."""
    entries = [
        Entry(PurePosixPath(file.name), file.size, partial(_open, file.url), file.named)
        for file in files
    ]
    top = files[0].url.removesuffix(files[0].name) if files else ""
    return walk(entries, columns, PurePosixPath(top).name)


def walk(entries: Sequence[Entry], columns: Columns, top: str = "") -> Iterator[Item]:
    try:
        yield from _Walk(columns, top).folder(entries)
    except TransportError as error:
        raise error.__cause__ or error from None


def _open(url: str) -> IO[bytes]:
    fs, path = filesystem(url)
    # Parquet is read from each column in turn, which would drop and refetch one large block.
    is_columnar = format_named(PurePosixPath(path)) == "parquet"
    caching = {"cache_type": "blockcache", "block_size": 2**22} if is_columnar else {}
    return buffered(Transported(partial(fs.open, path, "rb", **caching)))


@dataclass(frozen=True)
class _Walk:
    columns: Columns
    top: str
    """The name of the source's folder, for a paper that fills it."""
    wrappings: int = 0
    packing: float = 1.0
    """The bytes of the source that one byte of an entry takes up."""
    ids: set[str] = field(default_factory=set)
    """Those given so far, in any archive."""

    def folder(self, entries: Sequence[Entry]) -> Iterator[Item]:
        papers, others = find_latex_papers(entries)
        names = _names([*(paper.path for paper in papers), *(entry.path for entry in others)])
        for paper in papers:
            yield from _guarded(self._where(paper), partial(self._latex, paper, names[paper.path]))
        for entry in others:
            items = partial(self._file, entry, names[entry.path])
            # A broken file counts by its size, as it may hold many papers. A Word file holds one.
            size = 0 if is_word_file(entry.path) else round(entry.size * self.packing)
            yield from _guarded(str(entry.path), items, size)

    def _latex(self, paper: LatexPaper, name: str) -> Iterator[Item]:
        split = split_of_folders(paper.path.parent.parts)
        where = self._where(paper)
        yield make_item(where, split, "latex", paper.load(), self._id(name or self.top, where))

    def _id(self, name: str, where: str) -> str:
        """Archives are opened one by one, so of two papers of one name the first keeps it."""
        unique = where if name in self.ids else name
        self.ids.add(unique)
        return unique

    def _where(self, paper: LatexPaper) -> str:
        return str(paper.path) if paper.path.name else self.top

    def _file(self, entry: Entry, name: str) -> Iterator[Item]:
        with buffered(entry.open()) as stream:
            yield from self._stream(stream, entry, entry.path, name)

    def _stream(
        self, stream: io.BufferedReader, entry: Entry, inner: PurePosixPath, name: str
    ) -> Iterator[Item]:
        """`inner` is the path that the file would have if it were not compressed."""
        format, where = detect(inner, stream.peek(HEAD_BYTES)), str(entry.path)
        split = split_of_folders(entry.path.parent.parts)
        if format == "gzip":
            inner = inner.with_suffix("") if format_named(inner) == "gzip" else inner
            unzipped = buffered(gzip.GzipFile(fileobj=stream, mode="rb"))
            yield from self._deeper()._stream(unzipped, entry, inner, name)
        elif format in ("zip", "tar"):
            members = archive_entries(format, stream, entry.path)
            packing = self.packing * entry.size / max(sum(one.size for one in members), 1)
            yield from replace(self._deeper(), packing=packing).folder(members)
        elif isinstance(table := FORMATS[format], Table):
            rows = table.rows(stream, self.columns)
            yield from table_items(rows, where, split_of_table(inner.name) or split, self.columns)
        elif entry.size > MAX_DOCUMENT_BYTES:
            raise too_large()
        else:
            data = read_document(stream)
            content = LatexFiles({"main.tex": data}, "main.tex") if format == "latex" else data
            yield make_item(where, split, format, content, self._id(name, where))

    def _deeper(self) -> "_Walk":
        if self.wrappings == _MAX_WRAPPINGS:
            raise UnreadableError(UNREADABLE_FILE, "Archives are nested too deeply. Unpack them.")
        return replace(self, wrappings=self.wrappings + 1)


def _names(paths: list[PurePosixPath]) -> dict[PurePosixPath, str]:
    """A paper's id is its file's name, or its whole path where two files have one name."""
    stems = {path: without_suffixes(path).name for path in paths}
    counts = Counter(stems.values())
    return {path: stem if counts[stem] == 1 else str(path) for path, stem in stems.items()}


def _guarded(where: str, items: Callable[[], Iterator[Item]], size: int = 0) -> Iterator[Item]:
    """The items of one file, and a reject where it breaks off."""
    try:
        yield from items()
    except UnreadableError as error:
        reason = error.reason if error.reason == "too large" else UNREADABLE_FILE
        yield rejected_item(where, None, UnreadableError(reason, error.detail), size)
    except _BROKEN_CONTENT as error:
        detail = f"The file is damaged or cut short ({error}). Fetch or export it again."
        yield rejected_item(where, None, UnreadableError(UNREADABLE_FILE, detail), size)
