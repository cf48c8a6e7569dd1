"""Scores every pair of an abstract sentence and a body sentence, and keeps the labels."""

from extabs.tasks import tables
from extabs.tasks.shards import Fill, Parts, shard_by_shard
from extabs.tasks.stage import Stage, Work
from extabs_core.corpus.paper import Paper
from extabs_core.labelling.labels import label_paper
from extabs_core.settings.corpus import LabelSettings
from extabs_core.store.output import Output


def prepare(work: Work[LabelSettings]) -> Fill[Parts]:
    def fill(parts: Parts, out: Output) -> None:
        papers = map(Paper.from_row, work.store.rows(parts["papers"], "papers"))
        rows = ({"uid": paper.uid, **vars(label_paper(paper, work.settings))} for paper in papers)
        out.write_table("labels", tables.LABELS, rows)

    return fill


LABEL = Stage("label", 1, LabelSettings, shard_by_shard(prepare), follows_shards=True)
