"""What sets one kind of abstractor apart from another."""

from pathlib import Path
from typing import Any, Protocol

import torch
from transformers import PreTrainedTokenizerBase

from extabs_core.abstractors.decoding import Decoder
from extabs_core.settings.models import AbstractorSettings, GenerationSettings
from extabs_core.training.batching import Example
from extabs_core.training.pretrained import Pretrained


class Architecture(Protocol):
    """A module, such as `bart`."""

    AUTO_CLASS: Any

    def prepare(self, tokenizer: PreTrainedTokenizerBase) -> None:
        """Add the tokens that the architecture needs."""

    def source_window(self, model: Pretrained, settings: AbstractorSettings) -> int: ...

    def example(
        self, tokenizer: PreTrainedTokenizerBase, source: list[int], target: list[int]
    ) -> Example: ...

    def decoder(
        self,
        folder: Path,
        tokenizer: PreTrainedTokenizerBase,
        settings: GenerationSettings,
        device: torch.device,
    ) -> Decoder: ...
