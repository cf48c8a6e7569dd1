"""Trains an extractor of any kind."""

from collections.abc import Iterator
from functools import partial

from extabs.tasks import tables
from extabs.tasks.models import model_folder
from extabs.tasks.stage import Stage, Work
from extabs_core.corpus.splitting import Split
from extabs_core.extractors.base import Lesson, Lessons
from extabs_core.extractors.kinds import KINDS
from extabs_core.labelling.labels import Labels
from extabs_core.settings.models import ExtractorSettings
from extabs_core.store.output import Output


def build(work: Work[ExtractorSettings], out: Output) -> None:
    corpus, settings = tables.Corpus(work.store, work.inputs), work.settings

    def lessons(split: Split) -> Iterator[Lesson]:
        for paper, rows in corpus.papers(split):
            yield paper, Labels(**{k: v for k, v in rows["labels"].items() if k != "uid"})

    kind, folder = KINDS[settings.kind].code(), model_folder(out, settings)
    labelled = Lessons(partial(lessons, "train"), partial(lessons, "tune"))
    held_out = kind.train(labelled, settings, folder, work.context(out))
    rows = ({"article_id": name, **view.to_row()} for name, view in held_out.items())
    out.write_table("held-out", tables.HELD_OUT, rows)


TRAIN_EXTRACTOR = Stage(
    "train-extractor",
    1,
    ExtractorSettings,
    build,
    models=lambda settings: [settings.model] if KINDS[settings.kind].transformer else [],
    runs_transformer=lambda work: KINDS[work.settings.kind].transformer,
    reads_reference=lambda work: KINDS[work.settings.kind].guided,
)
