"""Which column of a table holds which part of a document."""

import re
from collections.abc import Iterable
from functools import lru_cache

from extabs_core.errors import UnreadableError
from extabs_core.settings.reading import Columns

# Where a table has several of a part's names, the earliest here wins.
_USUAL_NAMES = {
    "id": "articleid id paperid docid documentid doi arxivid pmcid pmid",
    "title": "title papertitle articletitle",
    "text": "sections article fulltext text body bodytext articletext papertext content document",
    "abstract": "abstracttext abstract summary highlights",
    "section_names": "sectionnames sectiontitles",
    "appendices": "appendices",
    "split": "split",
}


def find_parts(names: Iterable[str], columns: Columns) -> dict[str, str]:
    """The column of each part that the table has, such as `{"text": "Full Text"}`."""
    by_key = {column_key(name): name for name in names}
    chosen = {part: column_key(name) for part, name in columns if name}
    parts = {}
    for part, usual in _USUAL_NAMES.items():
        free = (key for key in usual.split() if key not in chosen.values())
        keys = [chosen[part]] if part in chosen else free
        if name := next((by_key[key] for key in keys if key in by_key), None):
            parts[part] = name
    return parts


def check_columns(names: Iterable[str], columns: Columns) -> None:
    """Refuse a table that lacks its text, or a column that the settings name."""
    names = list(dict.fromkeys(names))
    parts = find_parts(names, columns)
    for part, name in columns:
        if part not in parts and (name or part == "text"):
            raise missing_column(part, name, names)


def missing_column(part: str, name: str | None, names: list[str]) -> UnreadableError:
    found = ", ".join(repr(other[:40]) for other in names[:30]) or "none"
    missing = f"column {name!r}" if name else f"{part} column, such as 'text' or 'article'"
    return UnreadableError(
        "missing column",
        f"There is no {missing}. The columns are: {found}. Name the right one with "
        f"--column {part}=NAME or, for a run, --set clean.columns.{part}=NAME.",
    )


@lru_cache(maxsize=256)
def column_key(name: str) -> str:
    """`Full Text`, `full_text` and `fullText` name the same column."""
    return re.sub(r"[\W_]+", "", name.lower()) or name
