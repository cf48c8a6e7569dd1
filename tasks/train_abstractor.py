"""Fine-tunes the abstractor on its condition."""

from collections.abc import Iterator

from extabs.tasks import tables
from extabs.tasks.models import model_folder
from extabs.tasks.stage import Stage, Work
from extabs_core.abstractors.material import Material
from extabs_core.corpus.paper import Paper
from extabs_core.corpus.splitting import Split
from extabs_core.settings.models import AbstractorSettings
from extabs_core.store.output import Output


def build(work: Work[AbstractorSettings], out: Output) -> None:
    from extabs_core.abstractors.abstractor import train

    corpus, settings = tables.Corpus(work.store, work.inputs), work.settings

    def papers(split: Split) -> Iterator[tuple[Paper, Material]]:
        return ((paper, tables.material_from(paper, rows)) for paper, rows in corpus.papers(split))

    train(papers("train"), papers("tune"), settings, model_folder(out, settings), work.context(out))


TRAIN_ABSTRACTOR = Stage(
    "train-abstractor",
    1,
    AbstractorSettings,
    build,
    models=lambda settings: [settings.pretrained],
    runs_transformer=lambda _: True,
)
