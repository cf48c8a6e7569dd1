"""Settings of the stages that prepare a corpus."""

from typing import Literal, Self

from pydantic import Field, model_validator

from extabs_core.settings.base import Group
from extabs_core.settings.reading import Columns


class TextSettings(Group):
    """What a summarizer sees of a document, in training and in use."""

    form: Literal["readable", "marked"] = "readable"
    """`readable` keeps maths and accents; `marked` is the published cleaning, with `[math]`."""
    appendices: bool = False
    """Whether appendices may be summarized too."""
    citations: bool = False
    """Whether citations stay in the text. The citation study keeps them."""


class CleanSettings(Group):
    """Reading the source. The length limits only keep papers out of training."""

    columns: Columns = Columns()
    """Where a table keeps each part of a document."""
    text: TextSettings = TextSettings()
    """What a summarizer sees of a document."""
    min_words: int = Field(100, ge=0)
    """The shortest body to train on."""
    max_words: int = Field(30_000, gt=0)
    """The longest body to train on."""
    min_abstract_words: int = Field(10, ge=0)
    """The shortest abstract to train on."""
    max_abstract_words: int = Field(1000, gt=0)
    """The longest abstract to train on."""
    max_unreadable_share: float = Field(0.2, ge=0, le=1)
    """The run fails when more of the source than this cannot be read."""
    shard_size: int = Field(256, gt=0)
    """The most papers in a shard, the unit of caching and of parallel work."""


class SplitSettings(Group):
    """Dividing the corpus. The shares apply where the source has no such split of its own."""

    validation_share: float = Field(0.1, gt=0, lt=1)
    """The share of papers for validation: half of them tune, half decide promotions."""
    test_share: float = Field(0.1, gt=0, lt=1)
    """The share of papers for the reported scores."""
    max_train: int | None = Field(None, gt=0)
    """Use at most this many training papers."""
    max_validation: int | None = Field(None, gt=1)
    """Use at most this many validation papers."""
    max_test: int | None = Field(None, gt=0)
    """Use at most this many test papers."""

    @model_validator(mode="after")
    def _leaves_training_papers(self) -> Self:
        if self.validation_share + self.test_share >= 1:
            raise ValueError("validation_share and test_share must add up to less than 1")
        return self


class LabelSettings(Group):
    """The published sentence pairs."""

    positives: int = Field(2, gt=0)
    """How many of the best pairs are positives."""
    negatives: int = Field(2, gt=0)
    """How many random body sentences make negatives."""
    per: Literal["abstract-sentence", "paper"] = "abstract-sentence"
    """What those numbers are counted for."""
    count_markers: bool = False
    """Whether `[math]` and its kin count as words in the pair scores."""
    seed: int = 0
    """Seeds the choice of negatives."""
