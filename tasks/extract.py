"""Runs the extractor over the corpus.

A training paper gets its out-of-fold extract where there is one, so that the abstractor learns from
extracts like those that it will be given.
"""

from functools import partial
from typing import Any, get_args

from extabs.tasks import tables
from extabs.tasks.models import kind_of, load_extractor, read_held_out
from extabs.tasks.shards import Fill, Parts, shard_by_shard, with_progress
from extabs.tasks.stage import Stage, Work
from extabs_core.abstractors.material import material_of
from extabs_core.corpus.paper import Paper
from extabs_core.corpus.splitting import Split
from extabs_core.extractors.base import Assessment, assess_papers
from extabs_core.extractors.selection import extract
from extabs_core.settings.models import Budget
from extabs_core.store.output import Output


class Extraction(Budget):
    every_paper: bool = True
    """Whether an abstractor reads the extracts. If not, only the scored papers need one."""

    @property
    def budget(self) -> Budget:
        return Budget(words=self.words, sentences=self.sentences)


def prepare(work: Work[Extraction]) -> Fill[Parts]:
    corpus, kind = tables.Corpus(work.store, work.inputs), kind_of(work)
    extractor, every_paper = load_extractor(work), work.settings.every_paper
    splits = get_args(Split) if every_paper else ("tune", "test")
    held_out = read_held_out(work) if every_paper else {}

    def row(paper: Paper, view: Assessment) -> dict[str, Any]:
        chosen = extract(paper.body, view, work.settings.budget, tidy=not kind.guided)
        is_written_about = corpus.split_of[paper.uid] != "train"
        return {
            **tables.text_row(paper, chosen.sentences),
            "picks": chosen.picks,
            "ranking": material_of(paper.body, view, chosen).ranking,
            "expectation": view.to_row()["expectation"] if is_written_about else None,
        }

    def fill(parts: Parts, out: Output) -> None:
        papers = [paper for paper, _ in corpus.papers_in(parts, splits)]
        unseen = [paper for paper in papers if paper.id not in held_out]
        assessed = iter(with_progress(work, partial(assess_papers, extractor), unseen))
        views = [held_out.get(paper.id) or next(assessed) for paper in papers]
        out.write_table("extracts", tables.EXTRACTS, map(row, papers, views))

    return fill


EXTRACT = Stage(
    "extract",
    1,
    Extraction,
    shard_by_shard(prepare),
    runs_transformer=lambda work: kind_of(work).transformer,
    follows_shards=True,
)
