"""The ablation of Tretyak and Stepanov (2020): its rows, and the figures that it printed."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from extabs_core.settings.loading import checked
from extabs_core.settings.models import Condition
from extabs_core.settings.pipeline import Settings
from extabs_core.store.manifest import Protocol

Published = tuple[float, float, float]
"""ROUGE-1, -2 and -L on the arXiv corpus."""

KIND_OF: dict[Protocol, str] = {"reference-guided": "pair", "reference-free": "encoder"}
"""The kind of extractor that stands for each protocol."""


class ExtractorRow(NamedTuple):
    name: str
    encoder: Literal["bert", "roberta", "electra"]
    published: Published

    def settings(self, base: Settings, protocol: Protocol) -> Settings:
        extractor = {"kind": KIND_OF[protocol], "model": getattr(base.ablation, self.encoder)}
        return checked(base.model_dump(), {"extractor": extractor, "abstractor": {"kind": "none"}})


class AbstractorRow(NamedTuple):
    name: str
    kind: Literal["bart", "gpt2"]
    condition: Condition
    published: Published

    @property
    def protocols(self) -> list[Protocol]:
        return [*KIND_OF] if "extract" in self.condition else ["reference-free"]

    def settings(self, base: Settings) -> Settings:
        """The abstractor reads its condition and nothing else, and nobody edits what it writes."""
        abstractor = {
            "kind": self.kind,
            "model": getattr(base.ablation, self.kind),
            "condition": self.condition,
            "title": False,
            "fill_window": False,
        }
        plain = {"generation": {"edit": False}, "back_translation": {"augment_papers": 0}}
        return checked(base.model_dump(), {"abstractor": abstractor}, plain)


EXTRACTORS = (
    ExtractorRow("BERT extractor", "bert", (45.4, 20.9, 33.7)),
    ExtractorRow("RoBERTa extractor", "roberta", (44.3, 20.1, 32.4)),
    ExtractorRow("ELECTRA extractor", "electra", (41.8, 17.0, 29.3)),
)
ABSTRACTORS = (
    AbstractorRow("BART on the extract", "bart", "extract", (42.5, 24.6, 29.2)),
    AbstractorRow("BART on the introduction", "bart", "introduction", (40.3, 21.9, 27.3)),
    AbstractorRow(
        "BART on introduction + conclusion", "bart", "introduction+conclusion", (41.6, 23.7, 28.1)
    ),
    AbstractorRow(
        "BART on introduction + extract + conclusion",
        "bart",
        "introduction+extract+conclusion",
        (45.3, 25.1, 36.2),
    ),
    AbstractorRow("GPT-2 on the extract", "gpt2", "extract", (40.1, 15.8, 27.7)),
    AbstractorRow(
        "GPT-2 on the back-translated extract", "gpt2", "back-translated-extract", (17.9, 3.5, 12.2)
    ),
    AbstractorRow("GPT-2 with no condition", "gpt2", "none", (17.2, 10.2, 13.1)),
)
PUBLISHED_ORACLE = (47.3, 23.17, 36.0)


def plan(base: Settings) -> Iterator[str]:
    """A line for each model that the study trains."""
    for extractor in EXTRACTORS:
        for protocol in KIND_OF:
            yield f"{extractor.name}, {protocol}, from {getattr(base.ablation, extractor.encoder)}"
    for abstractor in ABSTRACTORS:
        for protocol in abstractor.protocols:
            yield f"{abstractor.name}, {protocol}, from {getattr(base.ablation, abstractor.kind)}"
