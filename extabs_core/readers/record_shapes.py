"""The shapes in which tables hold text: strings, lists, and sections with their titles."""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from itertools import groupby, zip_longest
from typing import Any

from extabs_core.errors import UnreadableError
from extabs_core.readers.columns import column_key
from extabs_core.readers.draft import DraftSection

_TITLE_KEYS = ("title", "heading", "sectiontitle", "sectionname", "section", "name", "header")
_TEXT_KEYS = ("sentences", "paragraphs", "text", "content", "body")
_PARTS_KEYS = ("subsections", "sections")
_PRINTED_LIST = re.compile(r"""\[\s*(?:(?:array|list)\(|[\[{]\s*)*["'\]]""")
_NUMPY_PIECE = re.compile(
    r"""(?P<value>'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?|[\]})]|None|\.\.\.)"""
    r"""(?P<gap>\s+(?=[\w'"\[{.]))?|\b(?:array|list)(?=\()|,\s*dtype=[^)]*"""
)
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


def unpack(cell: Any) -> Any:
    """CSV has no lists, so they arrive printed: as JSON or, from pandas, as Python or NumPy."""
    if isinstance(cell, str) and _PRINTED_LIST.match(cell):
        for parse in (json.loads, _from_python):
            try:
                return parse(cell)
            except (ValueError, SyntaxError, TypeError):
                continue
    return cell


def _from_python(cell: str) -> Any:
    """NumPy prints no commas, and Python would join `['a' 'b']` into one string."""
    value = ast.literal_eval(
        _NUMPY_PIECE.sub(lambda piece: (piece["value"] or "") + "," * bool(piece["gap"]), cell)
    )
    if "..." in cell and any(piece["value"] == "..." for piece in _NUMPY_PIECE.finditer(cell)):
        detail = "A list was cut down to `...` when it was printed. Save the table as Parquet."
        raise UnreadableError("malformed row", detail)
    return value


def paragraphs(value: Any) -> list[str]:
    return list(iter_paragraphs(value))


def iter_paragraphs(value: Any) -> Iterator[str]:
    """Every piece of text in `value`, in order."""
    if isinstance(value, str):
        start = 0
        for gap in _BLANK_LINE.finditer(value):
            yield value[start : gap.start()]
            start = gap.end()
        yield value[start:]
    elif isinstance(value, Mapping):
        parts = [_pick(value, _TEXT_KEYS), _pick(value, _PARTS_KEYS)]
        yield from iter_paragraphs(list(value.values()) if parts == [None, None] else parts)
    elif isinstance(value, list):
        for part in value:
            yield from iter_paragraphs(part)


def sections(body: Any, titles: list[Any], is_sectioned: bool) -> list[DraftSection]:
    """`is_sectioned` tells a list of sections, each one string, from a list of sentences."""
    if isinstance(body, Mapping):
        titles, parts = _pick(body, _TITLE_KEYS), _pick(body, _TEXT_KEYS)
        if not (isinstance(titles, list) and isinstance(parts, list)):
            titles, parts = list(body), list(body.values())
        return _titled(titles, parts)
    if not isinstance(body, list):
        return []
    if any(isinstance(part, Mapping) for part in body):
        # Some corpora list each paragraph apart, beside the title of its section.
        groups = groupby(body, key=_title_of)
        return [DraftSection(title, paragraphs(list(parts))) for title, parts in groups]
    if is_sectioned or len(titles) == len(body) or any(isinstance(part, list) for part in body):
        return _titled(titles, body)
    return [DraftSection("", paragraphs(body))]


def _titled(titles: list[Any], parts: list[Any]) -> list[DraftSection]:
    pairs = zip_longest(titles[: len(parts)], parts)
    return [DraftSection(str(title or ""), paragraphs(part)) for title, part in pairs]


def _title_of(part: Any) -> str:
    return str(_pick(part, _TITLE_KEYS) or "") if isinstance(part, Mapping) else ""


def _pick(part: Mapping[str, Any], keys: tuple[str, ...]) -> Any:
    by_key = {column_key(str(name)): value for name, value in part.items()}
    return next((by_key[key] for key in keys if by_key.get(key) is not None), None)
