"""Settings of the stages that train and apply models."""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from extabs_core.extractors.kinds import KINDS
from extabs_core.settings.base import Group

Condition = Literal[
    "none",
    "extract",
    "back-translated-extract",
    "introduction",
    "introduction+conclusion",
    "introduction+extract+conclusion",
]


class TrainingSettings(Group):
    """Fine-tuning a transformer."""

    epochs: float = Field(1.0, gt=0)
    """Passes over the training examples."""
    batch_size: int = Field(8, gt=0)
    """Examples in one update, over all devices. It is split where memory is short."""
    learning_rate: float = Field(5e-5, gt=0)
    """The peak rate, reached after a warm-up and then lowered to zero."""
    warmup_share: float = Field(0.06, ge=0, lt=1)
    """The share of the updates spent warming up."""
    max_gradient_norm: float = Field(1.0, gt=0)
    """Gradients are clipped to this norm."""
    checkpoint_steps: int = Field(500, gt=0)
    """Updates between checkpoints. Each is scored on validation, and the best one is kept."""
    frozen_layers: int = Field(0, ge=0)
    """Leave the embeddings and this many of the encoder's lowest layers as they are, for speed."""
    attention_dropout: bool = False
    """Whether to keep the model's dropout inside attention, which triples a CPU's work."""
    precision: Literal["auto", "fp32"] = "auto"
    """`auto` mixes in 16 bits on a GPU, and on a CPU whose bf16 instructions are faster."""
    seed: int = Field(0, ge=0, lt=2**32)
    """Seeds new weights, dropout and the order of examples."""


class TreeSettings(Group):
    """The boosted trees, which are the `trees` extractor and the `encoder`'s first step."""

    max_papers: int = Field(1500, gt=0)
    """The trees hold their rows in memory, so they learn from a sample of at most this size."""
    shortlist: int = Field(40, gt=0)
    """How many of a paper's best sentences are looked at word by word."""
    rounds: int = Field(300, gt=0)
    """Trees in each model."""


class ExtractorSettings(Group):
    """The model that picks sentences."""

    kind: str = Field("trees", json_schema_extra={"enum": [*KINDS]})
    """`trees`; `encoder`, a transformer on the trees' shortlist; or the published `pair`
    classifier, which reads the true abstract and so cannot be promoted."""
    model: str = "sentence-transformers/all-MiniLM-L6-v2"
    """The pretrained encoder: a hub name or a folder."""
    max_tokens: int = Field(512, ge=32)
    """The encoder's window."""
    candidates: int | None = Field(None, gt=0)
    """For `pair` on a CPU: classify only this many body sentences for each abstract sentence, those
    that share most words with it. By default it classifies all, as published."""
    trees: TreeSettings = TreeSettings()
    """The boosted trees."""
    training: TrainingSettings = TrainingSettings()
    """Fine-tuning the encoder."""

    @field_validator("kind")
    @classmethod
    def _is_known(cls, kind: str) -> str:
        if kind not in KINDS:
            raise ValueError(f"must be one of {', '.join(KINDS)}")
        return kind


class Budget(Group):
    """The length of an extract. With neither limit, the extractor chooses it paper by paper."""

    words: int | None = Field(None, gt=0)
    """At most this many words."""
    sentences: int | None = Field(None, gt=0)
    """This many sentences, where the paper has them."""

    @model_validator(mode="after")
    def _has_one_limit(self) -> Self:
        if self.words and self.sentences:
            raise ValueError("give words or sentences, not both")
        return self


class BackTranslationSettings(Group):
    """Paraphrasing extracts through German, for the `back-translated-extract` condition."""

    to_german: str = "Helsinki-NLP/opus-mt-en-de"
    """A Marian or T5 translator: a hub name or a folder."""
    to_english: str = "Helsinki-NLP/opus-mt-de-en"
    """The translator for the way back."""
    augment_papers: int = Field(0, ge=0)
    """Under another condition, paraphrase just this many extracts, as more examples to train on."""


class AbstractorSettings(Group):
    """The model that writes the summary."""

    kind: Literal["none", "bart", "gpt2"] = "none"
    """The architecture; `none` trains an extractor alone."""
    model: str | None = None
    """The pretrained model, as a hub name or a folder; by default the kind's base size."""
    condition: Condition = "extract"
    """What the model reads of a paper."""
    title: bool = True
    """Whether it reads the title too."""
    fill_window: bool = True
    """Whether the next best sentences join the extract while there is room."""
    source_tokens: int = Field(512, ge=16)
    """The window for what it reads, shared out among the condition's parts."""
    target_tokens: int = Field(320, ge=8)
    """The longest summary that it learns and writes."""
    training: TrainingSettings = TrainingSettings()
    """Fine-tuning the model."""

    @property
    def pretrained(self) -> str:
        base_size = "openai-community/gpt2" if self.kind == "gpt2" else "facebook/bart-base"
        return self.model or base_size

    @property
    def reads_extract(self) -> bool:
        return "extract" in self.condition


class GenerationSettings(Group):
    """Decoding. Repeats are removed sentence by sentence: blocking n-grams misspells long terms."""

    beams: int = Field(2, gt=0)
    """The width of the beam search."""
    min_share: float = Field(0.5, ge=0, le=1)
    """A draft has at least this share of `target_tokens`, or of its source if that is shorter."""
    drafts: int = Field(1, gt=0)
    """Drafts per paper, each from another choice of its best sentences. The summary takes the
    drafts' sentences that are expected to cover most of an abstract."""
    edit: bool = True
    """Whether to drop sentences that repeat, break off, or hold a term that the paper lacks."""
    engine: Literal["auto", "transformers"] = "auto"
    """`auto` runs BART on a CPU through CTranslate2, in 8 bits."""
