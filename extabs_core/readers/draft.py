"""What a format's reader hands over: structure and paragraphs, not yet sentences."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any


@dataclass
class DraftSection:
    """A top-level section. No sentence runs from one of its paragraphs into the next."""

    title: str
    paragraphs: list[str] = field(default_factory=list)
    appendix: bool = False


@dataclass
class Draft:
    """A document's text, with maths and floats wrapped by `markers.span`."""

    id: str = ""
    title: str = ""
    abstract: list[str] = field(default_factory=list)
    sections: list[DraftSection] = field(default_factory=list)
    extra: dict[str, Any] = field(default_factory=dict)
    repairs: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
