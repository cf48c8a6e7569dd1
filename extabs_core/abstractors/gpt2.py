"""GPT-2: condition and summary in one sequence, told apart by a segment mask."""

from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, PreTrainedTokenizerBase

from extabs_core.abstractors.decoding import Decoder, Lengths, generate
from extabs_core.settings.models import AbstractorSettings, GenerationSettings
from extabs_core.training.batching import IGNORED, Example, Padder
from extabs_core.training.pretrained import Pretrained, add_markers

AUTO_CLASS = AutoModelForCausalLM

# GPT-2 looks segments up among its token embeddings, so each segment needs a token of its own.
_CONDITION, _SUMMARY = "<|condition|>", "<|summary|>"
_LEAST_SOURCE = 16


def prepare(tokenizer: PreTrainedTokenizerBase) -> None:
    add_markers(tokenizer)
    tokenizer.add_tokens([_CONDITION, _SUMMARY], special_tokens=True)
    tokenizer.pad_token = tokenizer.eos_token


def source_window(model: Pretrained, settings: AbstractorSettings) -> int:
    """The source gives way, so that there is always room to write."""
    model.require_window(settings.target_tokens + _LEAST_SOURCE, "abstractor.target_tokens")
    return min(settings.source_tokens, model.window() - settings.target_tokens - 1)


def example(tokenizer: PreTrainedTokenizerBase, source: list[int], target: list[int]) -> Example:
    """Padding is told from the end token by position, since the two share an id."""
    labels = [IGNORED] * len(source) + target + [tokenizer.eos_token_id]
    return {**_sequence(tokenizer, source, target), "labels": labels}


def decoder(
    folder: Path,
    tokenizer: PreTrainedTokenizerBase,
    settings: GenerationSettings,
    device: torch.device,
) -> Decoder:
    model = Pretrained.saved(folder).model(AUTO_CLASS, device)
    pad = Padder(tokenizer.pad_token_id, side="left")

    def decode(sources: Sequence[list[int]], limits: Sequence[Lengths]) -> list[list[int]]:
        prompts = [_sequence(tokenizer, source, []) for source in sources]
        return generate(model, prompts, limits, pad, settings.beams)

    return decode


def _sequence(tokenizer: PreTrainedTokenizerBase, source: list[int], target: list[int]) -> Example:
    condition, summary = map(tokenizer.convert_tokens_to_ids, (_CONDITION, _SUMMARY))
    return {
        "input_ids": [*source, summary, *target],
        "token_type_ids": [condition] * len(source) + [summary] * (1 + len(target)),
    }
