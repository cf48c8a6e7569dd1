"""Assigns each cleaned paper to one split."""

from collections import Counter
from statistics import mean, median

from extabs.tasks import tables
from extabs.tasks.clean import rejected_share
from extabs.tasks.stage import Stage, Work
from extabs_core.corpus.splitting import Candidate, assign_splits
from extabs_core.settings.corpus import SplitSettings
from extabs_core.store.manifest import Manifest
from extabs_core.store.output import Output
from extabs_core.summarizing.bundle import CorpusProfile


def build(work: Work[SplitSettings], out: Output) -> None:
    rows = work.store.rows(work.inputs["papers"], "papers", Candidate._fields)
    papers = [Candidate(**row) for row in rows]
    splits = assign_splits(papers, work.settings, out.counts)
    assigned = ({**paper._asdict(), "split": split} for paper, split in splits.items())
    out.write_table("splits", tables.SPLITS, assigned)
    training = [paper for paper, split in splits.items() if split == "train"]
    out.figures.update(
        papers=dict(Counter(splits.values())),
        body_words=median(paper.words for paper in papers),
        abstract_words=median(paper.abstract_words for paper in papers),
        usual_words=round(mean(paper.abstract_words for paper in training)),
    )


def profile(papers: Manifest, splits: Manifest) -> CorpusProfile:
    return CorpusProfile(
        papers=papers.tables["papers"].count,
        training_papers=splits.figures["papers"]["train"],
        rejected_share=rejected_share(papers),
        body_words=splits.figures["body_words"],
        abstract_words=splits.figures["abstract_words"],
    )


SPLIT = Stage("split", 1, SplitSettings, build)
