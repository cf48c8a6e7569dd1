"""Writes summaries of the tuning and test papers."""

from functools import partial

from extabs.tasks import tables
from extabs.tasks.models import fetch_model, settings_of
from extabs.tasks.shards import Fill, Parts, shard_by_shard, with_progress
from extabs.tasks.stage import Stage, Work
from extabs_core.settings.models import AbstractorSettings, Budget, GenerationSettings
from extabs_core.store.output import Output


def prepare(work: Work[GenerationSettings]) -> Fill[Parts]:
    from extabs_core.abstractors.abstractor import Abstractor

    corpus = tables.Corpus(work.store, work.inputs)
    abstractor = Abstractor(
        fetch_model(work, "abstractor"),
        settings_of(work, "abstractor", AbstractorSettings),
        work.settings,
        work.job.compute.device,
    )

    def fill(parts: Parts, out: Output) -> None:
        found = list(corpus.papers_in(parts, ("tune", "test")))
        materials = [tables.material_from(paper, rows) for paper, rows in found]
        write = partial(abstractor.write, budget=Budget(), counts=out.counts)
        summaries = with_progress(work, write, materials)
        rows = map(tables.text_row, (paper for paper, _ in found), summaries)
        out.write_table("abstracts", tables.TEXTS, rows)

    return fill


GENERATE = Stage(
    "generate",
    1,
    GenerationSettings,
    shard_by_shard(prepare),
    runs_transformer=lambda _: True,
    follows_shards=True,
)
