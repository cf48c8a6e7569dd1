"""Writes summaries of the tuning and test papers."""

from extabs.tasks import tables
from extabs.tasks.models import fetch_model, settings_of
from extabs.tasks.shards import Fill, Parts, shard_by_shard
from extabs.tasks.stage import Stage, Work
from extabs_core.settings.models import AbstractorSettings, Budget, GenerationSettings
from extabs_core.store.output import Output

_PAPERS_AT_ONCE = 32
"""A whole shard can take a CPU a quarter of an hour, which is too long to say nothing."""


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
        summaries: list[list[str]] = []
        while some := materials[len(summaries) : len(summaries) + _PAPERS_AT_ONCE]:
            summaries += abstractor.write(some, Budget(), out.counts)
            work.progress(len(summaries) / len(found), f"paper {len(summaries)} of this shard")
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
