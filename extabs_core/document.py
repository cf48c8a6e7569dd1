"""A document, as every reader delivers it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Sentence(NamedTuple):
    """One sentence on one line, in both forms: `α ≤ 0.05 holds.` and `[math] holds.`"""

    readable: str
    marked: str


@dataclass(frozen=True)
class Section:
    """A top-level section, with the sentences of its subsections."""

    title: str
    sentences: tuple[Sentence, ...]
    appendix: bool = False


@dataclass(frozen=True)
class Document:
    """What a reader understood of one paper."""

    id: str
    title: str
    abstract: tuple[Sentence, ...]
    sections: tuple[Section, ...]
    extra: Mapping[str, Any] = field(default_factory=dict)
    """The source's other columns, as JSON values."""
    repairs: Mapping[str, int] = field(default_factory=dict)
    """What the reader removed or stood in for, counted by reason."""
    warnings: tuple[str, ...] = ()
    """What the user should know about this reading, such as text that may be lost."""


@dataclass(frozen=True)
class Reject:
    """A document that could not be used."""

    where: str
    """Its file and, in a table, its row."""
    reason: str
    """A short phrase from a small set, for counting."""
    detail: str
    """The cause and the fix, for a person."""

    def __str__(self) -> str:
        return f"{self.where}: {self.detail}"
