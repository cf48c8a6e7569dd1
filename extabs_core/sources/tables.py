"""A table's rows as items."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from extabs_core.errors import UnreadableError
from extabs_core.readers.columns import check_columns, find_parts
from extabs_core.readers.limits import MAX_DOCUMENT_BYTES
from extabs_core.readers.records import parse_row
from extabs_core.settings.reading import Columns
from extabs_core.sources.item import ROW, Item, make_item, rejected_item, too_large
from extabs_core.sources.rows import Row
from extabs_core.sources.splits import SourceSplit, split_named

_ROWS_TO_CHECK = 20
_SPLIT_KEY = re.compile(rb'"(?:split|Split|SPLIT) ?"\s*:')


def table_items(
    rows: Iterator[Row], where: str, split: SourceSplit | None, columns: Columns
) -> Iterator[Item]:
    """Raises UnreadableError where the first rows show that no row can be read."""
    for place, data in chain(_checked_head(rows, columns), rows):
        if isinstance(data, UnreadableError):
            yield rejected_item(f"{where}, {place}", split, data)
        elif len(data) > MAX_DOCUMENT_BYTES:
            yield rejected_item(f"{where}, {place}", split, too_large())
        else:
            yield make_item(f"{where}, {place}", _own_split(data, columns) or split, ROW, data)


def _checked_head(rows: Iterator[Row], columns: Columns) -> list[Row]:
    head: list[Row] = []
    names: list[str] = []
    fault = None
    for row in islice(rows, _ROWS_TO_CHECK):
        head.append(row)
        if isinstance(row.data, UnreadableError):
            return head
        try:
            names += parse_row(row.data)
            check_columns(names, columns)
        except UnreadableError as error:
            fault = error if fault is None or error.reason == "missing column" else fault
        else:
            return head
    raise fault or UnreadableError("no rows", "The table has no rows.")


def _own_split(data: bytes, columns: Columns) -> SourceSplit | None:
    """Only a row that may have a split is parsed here."""
    with suppress(UnreadableError):
        if _SPLIT_KEY.search(data):
            row = parse_row(data)
            return split_named(str(row.get(find_parts(row, columns).get("split", ""))))
    return None
