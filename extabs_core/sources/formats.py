"""The formats that extabs reads, and how to tell them. A reader is imported when first used."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from pkgutil import resolve_name

from extabs_core.errors import UnreadableError
from extabs_core.readers.declarations import xml_encoding
from extabs_core.readers.decoding import check_one_encoding, decode
from extabs_core.readers.draft import Draft
from extabs_core.readers.length import check_rough_length
from extabs_core.settings.reading import Columns
from extabs_core.sources.arrow_rows import arrow_rows, parquet_rows
from extabs_core.sources.delimited import delimited_rows
from extabs_core.sources.item import UNREADABLE_FILE
from extabs_core.sources.json_rows import json_rows
from extabs_core.sources.rows import Row


@dataclass(frozen=True)
class PaperFile:
    """One document a file."""

    suffixes: str
    reader: str
    binary: bool = False

    def read(self, data: bytes) -> Draft:
        read: Callable[[str | bytes], Draft] = resolve_name(f"extabs_core.readers.{self.reader}")
        if self.binary:
            return read(data)
        check_one_encoding(data)
        text = decode(data, xml_encoding(data))
        check_rough_length([text])
        return read(text)


@dataclass(frozen=True)
class Table:
    """One document a row."""

    suffixes: str
    rows: Callable[[io.BufferedReader, Columns], Iterator[Row]]


@dataclass(frozen=True)
class Files:
    """Several files make a document, or one file holds several."""

    suffixes: str


FORMATS: dict[str, PaperFile | Table | Files] = {
    "text": PaperFile(".txt .text", "plain:read_plain"),
    "markdown": PaperFile(".md .markdown .qmd .rmd", "markdown:read_markdown"),
    "jats": PaperFile(".xml .nxml .jats", "jats:read_jats"),
    "pdf": PaperFile(".pdf", "pdf:read_pdf", binary=True),
    "json": Table(".jsonl .ndjson .json", json_rows),
    "csv": Table(".csv .tsv .tab", delimited_rows),
    "parquet": Table(".parquet .pq", parquet_rows),
    "arrow": Table(".arrow", arrow_rows),
    "latex": Files(".tex .ltx"),
    "zip": Files(".zip"),
    "tar": Files(".tar .tgz"),
    "gzip": Files(".gz"),
}
SUFFIXES = {suffix: name for name, kind in FORMATS.items() for suffix in kind.suffixes.split()}

_MAGIC = {
    "gzip": re.compile(rb"\x1f\x8b"),
    "zip": re.compile(rb"PK(?:\x03\x04|\x05\x06)"),
    "tar": re.compile(rb".{257}ustar[\x00 ]", re.DOTALL),
    "pdf": re.compile(rb"%PDF-\d"),
    "parquet": re.compile(rb"PAR1[\x00\x15]"),
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_NAME = r'"?\w[\w ]{0,30}+"?'
_WEB_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|error>)", re.IGNORECASE)
_SIGNS = {
    "json": re.compile(r'\s*(?:\[\s*)?\{\s*"'),
    "csv": re.compile(
        rf"(?=.*\b(?:text|article|body|sections)\b){_NAME}(?:[\t,;]{_NAME})+$", re.I | re.M
    ),
    "jats": re.compile(r"\s*<(?:\?xml|!DOCTYPE|article)"),
    "latex": re.compile(r"\s*[%\\].*?\\(?:begin|section|input|title|def)\b", re.DOTALL),
}
_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)
_WORD_FILES = (".doc", ".docx", ".odt", ".rtf")
_OFFICE = (*_WORD_FILES, ".xlsx", ".pptx", ".ods", ".epub")


def format_named(path: PurePosixPath) -> str | None:
    return SUFFIXES.get(path.suffix.lower())


def is_word_file(path: PurePosixPath) -> bool:
    """Likely a paper, though not one that extabs reads."""
    return path.suffix.lower() in _WORD_FILES


def without_suffixes(path: PurePosixPath) -> PurePosixPath:
    """`2411.00239v2.tar.gz` is `2411.00239v2`."""
    while format_named(path):
        path = path.with_suffix("")
    return path


def detect(path: PurePosixPath, head: bytes) -> str:
    """The format of a file that begins with `head`. A download may lack its true suffix."""
    if path.suffix.lower() in _OFFICE:
        raise _unsupported(f"a {path.suffix} file")
    if magic := next((name for name, sign in _MAGIC.items() if sign.match(head)), None):
        return magic
    text, named = decode(head), format_named(path)
    if _WEB_PAGE.match(text) and named != "markdown":
        detail = "This is a web page, perhaps an error page from a download. Fetch the file again."
        raise UnreadableError(UNREADABLE_FILE, detail)
    if named == "gzip":  # Browsers unpack some downloads, and keep the name.
        return detect(path.with_suffix(""), head)
    if named not in (None, "text"):
        return str(named)
    if len(_CONTROL.findall(text)) > max(len(text) // 20, 4):
        raise _unsupported("a binary file")
    if named == "text":
        return next((name for name in ("json", "csv") if _SIGNS[name].match(text)), "text")
    return next((name for name, sign in _SIGNS.items() if sign.match(text)), text_format(text))


def text_format(text: str) -> str:
    return "markdown" if _MARKDOWN_HEADING.search(text) else "text"


def _unsupported(what: str) -> UnreadableError:
    detail = f"This is {what}, which extabs cannot read. Export it as PDF, text, Markdown or CSV."
    return UnreadableError(UNREADABLE_FILE, detail)
