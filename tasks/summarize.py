"""Applies a bundle to cleaned papers: all of them or, given splits, those of the gate."""

from extabs.tasks import tables
from extabs.tasks.shards import Fill, Parts, shard_by_shard
from extabs.tasks.stage import Stage, Work
from extabs_core.corpus.paper import Paper
from extabs_core.extractors.kinds import KINDS
from extabs_core.extractors.untrained import UNTRAINED
from extabs_core.settings.base import Group
from extabs_core.settings.models import Budget
from extabs_core.store.output import Output
from extabs_core.summarizing.bundle import read_bundle
from extabs_core.summarizing.loading import open_bundle
from extabs_core.summarizing.summarizer import Summarizer
from extabs_core.summarizing.summary import Method


class Request(Group):
    method: Method | None = None
    budget: Budget = Budget()

    @property
    def needs_model(self) -> bool:
        return self.method not in UNTRAINED


def prepare(work: Work[Request]) -> Fill[Parts]:
    corpus, bundle = tables.Corpus(work.store, work.inputs), work.inputs.get("model")
    model = open_bundle(work.store, bundle, work.job.compute.device) if bundle else None
    summarize = Summarizer(model, work.settings.method, work.settings.budget)

    def fill(parts: Parts, out: Output) -> None:
        if "splits" in work.inputs:
            papers = [paper for paper, _ in corpus.papers_in(parts, ["gate"])]
        else:
            papers = list(map(Paper.from_row, work.store.rows(parts["papers"], "papers")))
        summaries = summarize([paper.id for paper in papers], [paper.body for paper in papers])
        rows = ({"uid": p.uid, **s.to_json()} for p, s in zip(papers, summaries, strict=True))
        out.write_table("summaries", tables.SUMMARIES, rows)

    return fill


def _runs_transformer(work: Work[Request]) -> bool:
    if not work.settings.needs_model:
        return False
    bundle = read_bundle(work.store, work.inputs["model"])
    method = work.settings.method or bundle.default_method
    return method == "abstract" or KINDS[bundle.extractor.kind].transformer


SUMMARIZE = Stage(
    "summarize",
    1,
    Request,
    shard_by_shard(prepare),
    runs_transformer=_runs_transformer,
    follows_shards=True,
)
