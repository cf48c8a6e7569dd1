"""Runs the extractor over the corpus.

A training paper gets its out-of-fold extract where there is one, so that the abstractor learns from
extracts like those that it will be given.
"""

from typing import Any, get_args

from extabs.tasks import tables
from extabs.tasks.models import fetch_model, settings_of
from extabs.tasks.shards import Fill, Parts, shard_by_shard
from extabs.tasks.stage import Stage, Work
from extabs_core.abstractors.material import material_of
from extabs_core.corpus.paper import Paper
from extabs_core.corpus.splitting import Split
from extabs_core.extractors.base import Assessment, assess_papers
from extabs_core.extractors.kinds import KINDS, Kind
from extabs_core.extractors.selection import extract
from extabs_core.settings.models import Budget, ExtractorSettings
from extabs_core.store.output import Output


def prepare(work: Work[Budget]) -> Fill[Parts]:
    corpus, kind = tables.Corpus(work.store, work.inputs), _kind(work)
    settings = settings_of(work, "extractor", ExtractorSettings)
    extractor = kind.code().load(fetch_model(work, "extractor"), settings, work.job.compute.device)
    rows = work.store.rows(work.inputs["extractor"], "held-out")
    held_out = {row["article_id"]: Assessment.from_row(row) for row in rows}

    def row(paper: Paper, view: Assessment) -> dict[str, Any]:
        chosen = extract(paper.body, view, work.settings, tidy=not kind.guided)
        is_written_about = corpus.split_of[paper.uid] != "train"
        return {
            **tables.text_row(paper, chosen.sentences),
            "picks": chosen.picks,
            "ranking": material_of(paper.body, view, chosen).ranking,
            "expectation": view.to_row()["expectation"] if is_written_about else None,
        }

    def fill(parts: Parts, out: Output) -> None:
        papers = [paper for paper, _ in corpus.papers_in(parts, get_args(Split))]
        assessed = iter(assess_papers(extractor, [one for one in papers if one.id not in held_out]))
        views = [held_out.get(paper.id) or next(assessed) for paper in papers]
        out.write_table("extracts", tables.EXTRACTS, map(row, papers, views))

    return fill


def _kind(work: Work[Budget]) -> Kind:
    return KINDS[settings_of(work, "extractor", ExtractorSettings).kind]


EXTRACT = Stage(
    "extract",
    1,
    Budget,
    shard_by_shard(prepare),
    runs_transformer=lambda work: _kind(work).transformer,
    follows_shards=True,
)
