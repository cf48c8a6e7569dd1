"""The tables that stages hand on, and reading them side by side."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa

from extabs.tasks.shards import Parts, aligned_shards
from extabs_core.abstractors.material import Material
from extabs_core.corpus.paper import Paper
from extabs_core.corpus.splitting import Split
from extabs_core.extractors.coverage import Expectation
from extabs_core.store.manifest import Manifest
from extabs_core.store.store import Store

_TEXT, _TEXTS, _PLACES = pa.string(), pa.list_(pa.string()), pa.list_(pa.int32())
_NUMBERS = pa.list_(pa.float32())
_EXPECTATION = pa.struct(
    {"grams": pa.list_(pa.int64()), "chance": _NUMBERS, "repeats": _NUMBERS, "length": pa.float64()}
)
_EVIDENCE = pa.struct({"section": _TEXT, "index": pa.int32(), "text": _TEXT})

PAPERS = pa.schema(
    {
        "uid": _TEXT,
        "article_id": _TEXT,
        "title": _TEXT,
        "abstract_text": _TEXTS,
        "section_names": _TEXTS,
        "section_roles": _TEXTS,
        "sections": pa.list_(_TEXTS),
        "extra": _TEXT,
        "words": pa.int32(),
        "abstract_words": pa.int32(),
        "fingerprint": _TEXT,
        "source_split": _TEXT,
        "unfit": _TEXT,
    }
)
REJECTS = pa.schema({"where": _TEXT, "reason": _TEXT, "detail": _TEXT})
SPLITS = pa.schema({"uid": _TEXT, "article_id": _TEXT, "fingerprint": _TEXT, "split": _TEXT})
LABELS = pa.schema(
    {
        "uid": _TEXT,
        "pairs": pa.list_(_PLACES),
        "best_matches": _PLACES,
        "oracle": _PLACES,
        "targets": _PLACES,
    }
)
HELD_OUT = pa.schema(
    {"article_id": _TEXT, "scores": _NUMBERS, "expectation": _EXPECTATION, "sentences": pa.int32()}
)
EXTRACTS = pa.schema(
    {
        "uid": _TEXT,
        "article_id": _TEXT,
        "summary": _TEXTS,
        "picks": _PLACES,
        "ranking": _PLACES,
        "expectation": _EXPECTATION,
    }
)
TEXTS = pa.schema({"uid": _TEXT, "article_id": _TEXT, "summary": _TEXTS})
SUMMARIES = pa.schema(
    [*TEXTS, ("method", _TEXT), ("evidence", pa.list_(pa.list_(_EVIDENCE)))],
)

Rows = Mapping[str, Mapping[str, Any]]
"""One paper's row in each input that has one, by the input's name."""


@dataclass(frozen=True)
class Corpus:
    """Joins `papers` with the other sharded inputs. An input's name is its table's name."""

    store: Store
    inputs: Mapping[str, Manifest]

    @cached_property
    def split_of(self) -> dict[str, Split]:
        rows = self.store.rows(self.inputs["splits"], "splits", ["uid", "split"])
        return {row["uid"]: row["split"] for row in rows}

    def papers(self, *splits: Split) -> Iterator[tuple[Paper, Rows]]:
        for parts in aligned_shards(self.inputs):
            yield from self.papers_in(parts, splits)

    def papers_in(self, parts: Parts, splits: Collection[Split]) -> Iterator[tuple[Paper, Rows]]:
        def by_uid(name: str) -> dict[str, dict[str, Any]]:
            rows = self.store.rows(
                parts[name], name, wanted=lambda uid: self.split_of.get(uid) in splits
            )
            return {row["uid"]: row for row in rows}

        papers = by_uid("papers")
        others = {name: by_uid(name) for name in parts if papers and name != "papers"}
        for uid, row in papers.items():
            rows = {name: table[uid] for name, table in others.items() if uid in table}
            yield Paper.from_row(row), rows


def material_from(paper: Paper, rows: Rows) -> Material:
    if "extracts" not in rows:
        return Material(paper.body)
    extract, paraphrase = rows["extracts"], rows.get("paraphrases", {}).get("summary")
    expectation = Expectation.from_row(extract["expectation"])
    return Material(paper.body, extract["picks"], extract["ranking"], expectation, paraphrase)


def text_row(paper: Paper, summary: list[str]) -> dict[str, Any]:
    return {"uid": paper.uid, "article_id": paper.id, "summary": summary}
