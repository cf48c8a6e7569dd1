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
    columns = [*Candidate._fields, "words", "abstract_words"]
    rows = [
        tuple(row.values()) for row in work.store.rows(work.inputs["papers"], "papers", columns)
    ]
    splits = assign_splits([Candidate(*row[:-2]) for row in rows], work.settings, out.counts)
    assigned = ({**paper._asdict(), "split": split} for paper, split in splits.items())
    out.write_table("splits", tables.SPLITS, assigned)
    out.figures.update(
        papers=dict(Counter(splits.values())),
        body_words=median(row[-2] for row in rows),
        abstract_words=median(row[-1] for row in rows),
        usual_words=round(mean(row[-1] for row in rows if splits.get(row[:-2]) == "train")),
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
