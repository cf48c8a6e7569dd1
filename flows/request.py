"""What a training run was asked to do, checked before any work starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from extabs.flows.pipeline import pipeline
from extabs.tasks.back_translate import BACK_TRANSLATE
from extabs.tasks.scan import pin, require_a_document
from extabs.tasks.train_abstractor import TRAIN_ABSTRACTOR
from extabs.tasks.train_extractor import TRAIN_EXTRACTOR
from extabs.tasks.walker import Planner
from extabs_core.errors import InputError
from extabs_core.registry.history import checked_name
from extabs_core.settings.pipeline import Settings
from extabs_core.store.store import Store
from extabs_core.training.hub import resolve_commit

StageName = Literal[
    "clean",
    "split",
    "label",
    "train-extractor",
    "extract",
    "back-translate",
    "train-abstractor",
    "generate",
    "bundle",
    "evaluate",
    "promote",
]
CitationStage = Literal[
    "clean", "target", "train-extractor", "select", "encode", "cross-validate", "train-predictor"
]


@dataclass(frozen=True)
class TrainingRequest:
    source: str
    settings: Settings
    store: str
    name: str
    until: str | None = None
    force: Sequence[str] = ()

    def __post_init__(self) -> None:
        checked_name(self.name)
        needed = self._needed_stages()
        for stage in {self.until or "promote", *self.force}.difference(needed):
            raise InputError(f"This run has no stage '{stage}'. It has {', '.join(needed)}.")

    @property
    def stages(self) -> list[str]:
        needed = self._needed_stages()
        return needed[: needed.index(self.until or "promote") + 1]

    @property
    def pretrained_models(self) -> list[str]:
        settings = self.settings
        by_stage = {
            TRAIN_EXTRACTOR.name: TRAIN_EXTRACTOR.models(settings.extractor),
            BACK_TRANSLATE.name: BACK_TRANSLATE.models(settings.back_translation),
            TRAIN_ABSTRACTOR.name: TRAIN_ABSTRACTOR.models(settings.abstractor),
        }
        return [model for stage in self.stages for model in by_stage.get(stage, ())]

    def check_inputs(self) -> None:
        """Fail at once, and with nothing written, where a flow would retry for minutes."""
        require_a_document(self.source, self.settings.clean.columns)
        for model in self.pretrained_models:
            resolve_commit(model)
        Store(self.store).create()

    def plan(self) -> dict[str, bool]:
        """Whether each stage is cached. A stage after one that is not cannot be known to be."""
        planner = Planner(Store(self.store), self.settings.compute, set(self.force))
        source = pin(self.source, self.settings.clean.columns)
        for stage, _ in pipeline(planner, source, self.settings):
            if stage == self.until:
                break
        return {stage: planner.cached.get(stage, False) for stage in self.stages}

    def _needed_stages(self) -> list[str]:
        left_out = set() if self.settings.back_translates else {"back-translate"}
        if self.settings.abstractor.kind == "none":
            left_out |= {"train-abstractor", "generate"}
        return [stage for stage in get_args(StageName) if stage not in left_out]
