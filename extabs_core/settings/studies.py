"""Settings of the two studies."""

from typing import Literal

from pydantic import Field

from extabs_core.settings.base import Group


class AblationSettings(Group):
    """The pretrained models of `extabs study ablation`, each a hub name or a folder."""

    bert: str = "google-bert/bert-base-uncased"
    """For the BERT extractor."""
    roberta: str = "FacebookAI/roberta-base"
    """For the RoBERTa extractor."""
    electra: str = "google/electra-base-discriminator"
    """For the ELECTRA extractor."""
    bart: str = "facebook/bart-base"
    """For the BART rows."""
    gpt2: str = "openai-community/gpt2"
    """For the GPT-2 rows."""


class TargetSettings(Group):
    """What is predicted, and on which papers it is tested."""

    column: str = "citations"
    """Any column of counts or amounts. Models learn log(value + 1)."""
    year_column: str = "year"
    """The column for the baseline that knows only the year."""
    folds: int = Field(5, ge=2)
    """The folds of a cross-validation."""
    cross_validate_below: int = Field(5000, gt=0)
    """A corpus of this size is tested on one fold. A source's own test split always counts."""


class ChunkSettings(Group):
    """The frozen encoder that turns each chunk of a text into a vector."""

    model: str = "allenai/scibert_scivocab_uncased"
    """A hub name or a folder."""
    tokens: int = Field(512, ge=16)
    """The length of a chunk."""


class GruSettings(Group):
    """The GRU that reads the chunks' vectors."""

    size: int = Field(64, gt=0)
    """The width of its state."""
    dropout: float = Field(0.3, ge=0, lt=1)
    """The dropout before the linear layer."""
    learning_rate: float = Field(1e-3, gt=0)
    """The rate of AdamW."""
    max_epochs: int = Field(30, gt=0)
    """It stops earlier when the error on a held-out part of its training papers stops falling."""


class CitationSettings(Group):
    """`extabs study citations`."""

    target: TargetSettings = TargetSettings()
    """What is predicted."""
    encoder: ChunkSettings = ChunkSettings()
    """The frozen encoder."""
    gru: GruSettings = GruSettings()
    """The GRU."""
    seeds: int = Field(3, gt=0)
    """Each figure is the mean of this many trainings."""
    lexrank: Literal["published", "extabs"] = "published"
    """`published` follows sumy, as the experiment did; `extabs` is that of `--method lexrank`."""
    predictor: Literal["full-text", "abstract", "lexrank", "tf-idf", "tf-idf+cited-years"] = (
        "full-text"
    )
    """The row whose model is trained on all papers and stored, for `extabs predict`."""
