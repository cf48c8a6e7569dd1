"""One document's share of a source, not yet parsed."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from extabs_core.document import Reject
from extabs_core.errors import UnreadableError
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.sources.splits import SourceSplit

UNREADABLE_FILE = "unreadable file"
"""The reason given for a file that is broken as a whole, and may have held many documents."""

ROW = "row"
"""The format of an item from a table: one JSON object, whatever the table's own format."""


@dataclass(frozen=True)
class LatexFiles:
    files: Mapping[str, bytes]
    root: str | None


@dataclass(frozen=True)
class Item:
    """What `read_item` needs, in a form that can be sent to another process."""

    where: str
    """Its file and, in a table, its row."""
    split: SourceSplit | None
    digest: str
    """Covers all that decides the document, and nothing of where the source lies."""
    size: int
    format: str
    name: str
    """The id that it has unless its content gives one."""
    content: bytes | LatexFiles | Reject = field(repr=False)

    @property
    def is_broken_file(self) -> bool:
        """Its `size` is then what it takes up of the source."""
        return isinstance(self.content, Reject) and self.content.reason == UNREADABLE_FILE


def make_item(
    where: str, split: SourceSplit | None, format: str, content: bytes | LatexFiles, name: str = ""
) -> Item:
    if isinstance(content, bytes):
        labels, blobs = [], [content]
    else:
        paths = sorted(content.files)
        labels, blobs = [content.root or "", *paths], [content.files[path] for path in paths]
    digest = _digest([format, split or "", name, *labels], blobs)
    return Item(where, split, digest, sum(map(len, blobs)), format, name, content)


def rejected_item(
    where: str, split: SourceSplit | None, error: UnreadableError, size: int = 0
) -> Item:
    digest = _digest([where, split or "", error.reason, error.detail], [])
    return Item(where, split, digest, size, "", "", Reject(where, error.reason, error.detail))


def too_large() -> UnreadableError:
    limit = f"{MAX_DOCUMENT_BYTES // 1_000_000} MB"
    return UnreadableError("too large", f"One document may have {limit}. Split it into parts.")


def _digest(labels: list[str], blobs: list[bytes]) -> str:
    digest = hashlib.sha256()
    for part in [*(label.encode(errors="backslashreplace") for label in labels), *blobs]:
        digest.update(len(part).to_bytes(8))
        digest.update(part)
    return digest.hexdigest()
