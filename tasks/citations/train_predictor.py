"""Trains one row's model on all papers, and packs it with its encoder."""

from typing import Any

from extabs.tasks.citations.cross_validate import features_of
from extabs.tasks.citations.target import read_targets
from extabs.tasks.models import settings_of
from extabs.tasks.stage import Stage, Work
from extabs_core.citations import predictor
from extabs_core.citations.learners import log_values
from extabs_core.citations.predictor import Description, Design
from extabs_core.settings.studies import ChunkSettings
from extabs_core.store.output import Output


def build(work: Work[Design], out: Output) -> None:
    targets = read_targets(work.store, work.inputs["targets"])
    model: Any = work.settings.learner.fit(features_of(work, targets), log_values(targets), 0)
    model.save(out.folder)
    described = Description(design=work.settings, papers=len(targets))
    out.path(predictor.PREDICTOR_FILE).write_bytes(described.to_bytes())
    if "vectors" in work.inputs:
        from transformers import AutoModel

        from extabs_core.training.pretrained import Pretrained

        name = settings_of(work, "vectors", ChunkSettings).model
        encoder = Pretrained(name, work.inputs["vectors"].inputs[name])
        encoder.copy_to(out.folder / predictor.ENCODER, AutoModel)


TRAIN_PREDICTOR = Stage(predictor.STAGE, 1, Design, build)
