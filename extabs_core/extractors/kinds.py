"""The kinds of extractor. A new one is a module with `train` and `load`, and a line here."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from extabs_core.errors import require_transformers

if TYPE_CHECKING:
    from extabs_core.extractors.base import Assessment, Extractor, GuidedExtractor, Lessons
    from extabs_core.settings.models import ExtractorSettings
    from extabs_core.training.context import Context


class KindModule(Protocol):
    def train(
        self, lessons: "Lessons", settings: "ExtractorSettings", folder: Path, context: "Context"
    ) -> "dict[str, Assessment]":
        """Save a model in `folder`. May return out-of-fold views of training papers, by id."""

    def load(
        self, folder: Path, settings: "ExtractorSettings", device: str
    ) -> "Extractor | GuidedExtractor": ...


@dataclass(frozen=True)
class Kind:
    module: str
    transformer: bool = False
    """Whether it fine-tunes `extractor.model`, and so belongs on the GPU pool."""
    guided: bool = False
    """Whether it reads the true abstract."""

    def code(self) -> KindModule:
        if self.transformer:
            require_transformers()
        return cast(KindModule, import_module(f"{__package__}.{self.module}"))


KINDS = {
    "trees": Kind("trees"),
    "encoder": Kind("encoder", transformer=True),
    "pair": Kind("pair", transformer=True, guided=True),
}
