"""An artifact in the making: a scratch folder that the store commits whole or not at all."""

import hashlib
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from extabs_core.hashing import canonical, digest_of, file_digest
from extabs_core.store.manifest import Folder, Protocol, Rows

Row = Mapping[str, Any]

NOTES = "notes/"
"""Files under this folder describe an artifact, and are no part of its content digest."""

_ROWS_PER_GROUP = 4096


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.started = time.perf_counter()
        self.tables: dict[str, Rows] = {}
        self.counts: Counter[str] = Counter()
        self.figures: dict[str, Any] = {}
        self.shards: list[Folder] = []
        self.serves: list[str] = []
        self.device = "cpu"

    def path(self, name: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def write_table(self, name: str, schema: pa.Schema, rows: Iterable[Row]) -> None:
        written, remaining = Rows(), iter(rows)
        with pq.ParquetWriter(self.path(f"{name}.parquet"), schema, compression="zstd") as writer:
            while group := list(islice(remaining, _ROWS_PER_GROUP)):
                table = pa.Table.from_pylist(group, schema)
                writer.write_table(table)
                written += rows_of(table)
        self.tables[name] = written

    def add_shard(self, shard: Folder) -> None:
        self.shards.append(shard)
        self.counts.update(shard.counts)
        for name, rows in shard.tables.items():
            self.tables[name] = self.tables.get(name, Rows()) + rows

    def file_digests(self) -> dict[str, str]:
        files = sorted(path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): file_digest(path) for path in files}

    def content_digest(self, files: Mapping[str, str], protocol: Protocol) -> str:
        """Tables count by their rows, whatever their shards, their order and their writer."""
        content = {**files, **{f"{name}.parquet": t.digest for name, t in self.tables.items()}}
        return digest_of([protocol, {k: v for k, v in content.items() if not k.startswith(NOTES)}])


def rows_of(table: pa.Table) -> Rows:
    hashes = (hashlib.sha256(canonical(row)).digest() for row in table.to_pylist())
    total = sum(map(int.from_bytes, hashes)) % 2**256
    return Rows(count=table.num_rows, digest=f"{total:064x}")
