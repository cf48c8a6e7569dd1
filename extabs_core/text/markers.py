"""Spans that have two forms, such as maths: people read `α ≤ 0.05`, the published method `[math]`.

Readers wrap such spans with `span` and carry one string. Sentences are split on that string, so the
two forms always break at the same places.
"""

import re
from typing import Literal

Kind = Literal["math", "equation", "graph", "table"]

MARKERS = ("[math]", "[equation]", "[graph]", "[table]")
MISSING = "[missing]"
"""Stands for a value that the source does not hold. A sentence with it is never chosen."""

# Unicode keeps these noncharacters for a program's own use, so no document holds them.
OPEN, DIVIDE, CLOSE = "\ufdd0", "\ufdd1", "\ufdd2"
SPAN = re.compile(f"{OPEN}([a-z]+){DIVIDE}([^{OPEN}{CLOSE}]*){CLOSE}")

_PLACEHOLDER = re.compile("|".join(map(re.escape, (*MARKERS, MISSING))))


def span(kind: Kind, text: str = "") -> str:
    """Wrap `text`, which is what people read of the span; a float has none."""
    return f"{OPEN}{kind}{DIVIDE}{readable(text)}{CLOSE}"


def readable(text: str) -> str:
    return SPAN.sub(r"\2", text)


def marked(text: str) -> str:
    return SPAN.sub(r"[\1]", text)


def without_placeholders(text: str) -> str:
    return _PLACEHOLDER.sub(" ", text)
