"""All the settings of a run."""

from typing import Literal, Self

from pydantic import Field, model_validator

from extabs_core.settings.base import Group
from extabs_core.settings.corpus import CleanSettings, LabelSettings, SplitSettings
from extabs_core.settings.models import (
    AbstractorSettings,
    BackTranslationSettings,
    Budget,
    ExtractorSettings,
    GenerationSettings,
)
from extabs_core.settings.studies import AblationSettings, CitationSettings


class EvaluationSettings(Group):
    """Scoring on the test papers."""

    count_markers: bool = False
    """Whether `[math]` and its kin earn ROUGE, as they did in the published figures."""
    oracle: Literal["greedy", "best-match"] = "greedy"
    """`best-match` is the published oracle: the best sentence for each abstract sentence."""


class PromotionSettings(Group):
    """When a new model becomes the champion."""

    margin: float = 0.0
    """How many points of mean ROUGE (1, 2 and Lsum) the new model must be ahead by."""
    confidence: float = Field(0.95, ge=0.5, lt=1)
    """The share of paired bootstrap samples in which it must be that far ahead."""
    min_papers: int = Field(20, gt=1)
    """With fewer papers to decide on, nothing is promoted."""
    max_drift: float = Field(0.5, gt=0, le=1)
    """Stop before training when the corpus differs from the champion's by more than this share,
    in size, rejects or length: 0.5 allows half to double. At 1, a change is only reported."""


class ComputeSettings(Group):
    """Where work runs. None of these is part of a key, so changing them rebuilds nothing."""

    device: Literal["auto", "cpu", "cuda"] = "auto"
    """Where transformers run; `auto` takes a GPU where there is one."""
    processes: int | None = Field(None, gt=0)
    """Processes that train one model together; by default one for each visible GPU, or the
    most that share a batch evenly."""
    workers: int = Field(1, gt=0)
    """Local Dask workers for the per-document stages."""
    dask_address: str | None = None
    """The scheduler of your own Dask cluster, to use in place of local workers."""


class Settings(Group):
    """The settings of a training run, stage by stage."""

    clean: CleanSettings = CleanSettings()
    """Reading the source."""
    split: SplitSettings = SplitSettings()
    """Dividing the corpus."""
    label: LabelSettings = LabelSettings()
    """The published sentence pairs."""
    extractor: ExtractorSettings = ExtractorSettings()
    """The model that picks sentences."""
    extract: Budget = Budget()
    """The length of an extract."""
    back_translation: BackTranslationSettings = BackTranslationSettings()
    """Paraphrasing extracts through German."""
    abstractor: AbstractorSettings = AbstractorSettings()
    """The model that writes the summary."""
    generation: GenerationSettings = GenerationSettings()
    """Decoding."""
    evaluation: EvaluationSettings = EvaluationSettings()
    """Scoring on the test papers."""
    promotion: PromotionSettings = PromotionSettings()
    """When a new model becomes the champion."""
    ablation: AblationSettings = AblationSettings()
    """The pretrained models of the ablation study."""
    citations: CitationSettings = CitationSettings()
    """The citation study."""
    compute: ComputeSettings = ComputeSettings()
    """Where work runs."""

    @model_validator(mode="after")
    def _paraphrases_enough(self) -> Self:
        if self.abstractor.condition == "back-translated-extract" and (
            self.back_translation.augment_papers
        ):
            raise ValueError(
                "the condition back-translated-extract needs every extract paraphrased, "
                "so set back_translation.augment_papers=0"
            )
        return self

    @property
    def rewrites_extracts(self) -> bool:
        return self.abstractor.kind != "none" and self.abstractor.reads_extract

    @property
    def back_translates(self) -> bool:
        return self.rewrites_extracts and (
            self.back_translation.augment_papers > 0
            or self.abstractor.condition == "back-translated-extract"
        )
