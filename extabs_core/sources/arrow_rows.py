"""The rows of Parquet and Arrow files, a small batch at a time."""

import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from extabs_core.settings.reading import Columns
from extabs_core.sources.entries import HEAD_BYTES
from extabs_core.sources.rows import Row, to_json

_BATCH_ROWS = 32


def parquet_rows(stream: io.BufferedReader, columns: Columns) -> Iterator[Row]:
    from pyarrow.parquet import ParquetFile

    table = ParquetFile(stream, buffer_size=HEAD_BYTES, pre_buffer=False)
    return _batch_rows(table.iter_batches(_BATCH_ROWS, use_threads=False))


def arrow_rows(stream: io.BufferedReader, columns: Columns) -> Iterator[Row]:
    """The files of a Hugging Face dataset that was saved to disk."""
    from pyarrow.ipc import open_stream

    return _batch_rows(open_stream(stream))


def _batch_rows(batches: Iterable[Any]) -> Iterator[Row]:
    for number, row in enumerate(chain.from_iterable(map(_rows_of, batches)), 1):
        row.pop("__index_level_0__", None)  # The row number, left by pandas.
        yield Row(f"row {number}", to_json(row))


def _rows_of(batch: Any) -> Iterator[dict[str, Any]]:
    batch.validate(full=True)  # Unchecked, a damaged batch crashes the interpreter.
    for start in range(0, batch.num_rows, _BATCH_ROWS):
        yield from batch.slice(start, _BATCH_ROWS).to_pylist()
