"""What sets one kind of abstractor apart from another."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import torch
from transformers import GenerationConfig, PreTrainedModel, PreTrainedTokenizerBase

from extabs_core.settings.models import AbstractorSettings, GenerationSettings
from extabs_core.training.batching import Example
from extabs_core.training.hardware import mixed_precision
from extabs_core.training.pretrained import Pretrained


class Lengths(NamedTuple):
    least: int
    most: int


Decoder = Callable[[Sequence[list[int]], Lengths], list[list[int]]]
"""From sources to the tokens written for each."""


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


def generate(
    model: PreTrainedModel, inputs: dict[str, torch.Tensor], **options: Any
) -> list[list[int]]:
    """Decode with `options` alone.

    Pretrained models bring defaults such as `no_repeat_ngram_size=3`, which counts subword tokens:
    a long term could not appear twice, and the model would misspell it.
    """
    own = model.generation_config or GenerationConfig()
    kept = [f"{name}_token_id" for name in ("bos", "eos", "pad", "decoder_start")]
    kept.append("bad_words_ids")  # Marian must never write its padding.
    model.generation_config = GenerationConfig(**{name: getattr(own, name) for name in kept})
    generating: Any = model
    with mixed_precision(model.device):
        inputs = {name: tensor.to(model.device) for name, tensor in inputs.items()}
        written: list[list[int]] = generating.generate(**inputs, **options).tolist()
    return written
