"""Chooses the sentences of one input, and scores those that are a summary."""

import time
from collections.abc import Callable
from typing import Any

import pyarrow as pa

from extabs.tasks.models import load_extractor, read_held_out
from extabs.tasks.shards import Fill, Parts, shard_by_shard
from extabs.tasks.stage import Stage, Work
from extabs_core.citations.inputs import Input
from extabs_core.corpus.paper import Paper
from extabs_core.evaluation.rouge import Rouge, rouge
from extabs_core.extractors.base import Assessment, assess_papers
from extabs_core.store.output import Output

_SELECTIONS = pa.schema(
    {
        "uid": pa.string(),
        "abstract": pa.bool_(),
        "picks": pa.list_(pa.int32()),
        **dict.fromkeys(Rouge._fields, pa.float64()),
    }
)


def prepare(work: Work[Input]) -> Fill[Parts]:
    reads, view_of = work.settings, _viewer(work)

    def row(paper: Paper, picks: list[int]) -> dict[str, Any]:
        is_scored = reads.is_summary and paper.abstract
        scores = rouge(paper.body.at(picks), paper.abstract)._asdict() if is_scored else {}
        return {"uid": paper.uid, "abstract": reads.abstract, "picks": picks, **scores}

    def fill(parts: Parts, out: Output) -> None:
        papers = list(map(Paper.from_row, work.store.rows(parts["papers"], "papers")))
        started = time.perf_counter()
        picks = [reads.picks(paper, view_of(paper)) for paper in papers]
        out.figures["seconds"] = time.perf_counter() - started
        out.write_table("selections", _SELECTIONS, map(row, papers, picks))

    return fill


def _viewer(work: Work[Input]) -> Callable[[Paper], Assessment | None]:
    """A paper that the extractor learnt from gets its out-of-fold view."""
    if "extractor" not in work.inputs:
        return lambda _: None
    extractor, held_out = load_extractor(work), read_held_out(work)

    def view_of(paper: Paper) -> Assessment:
        view = held_out.get(paper.id)
        is_its_own = view and len(view.scores) == len(paper.body.sentences)  # Ids can be shared.
        return view if view and is_its_own else assess_papers(extractor, [paper])[0]

    return view_of


SELECT = Stage("select", 1, Input, shard_by_shard(prepare), follows_shards=True)
