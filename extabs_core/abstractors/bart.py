"""BART: the condition goes into the encoder, the summary into the decoder."""

from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, PreTrainedTokenizerBase

from extabs_core.abstractors.architecture import Decoder, Lengths, generate
from extabs_core.settings.models import AbstractorSettings, GenerationSettings
from extabs_core.training.batching import Example, Padder, in_batches
from extabs_core.training.pretrained import Pretrained, add_markers

AUTO_CLASS = AutoModelForSeq2SeqLM
prepare = add_markers


def source_window(model: Pretrained, settings: AbstractorSettings) -> int:
    model.require_window(settings.source_tokens, "abstractor.source_tokens")
    model.require_window(settings.target_tokens + 2, "abstractor.target_tokens")
    return settings.source_tokens - 2


def example(tokenizer: PreTrainedTokenizerBase, source: list[int], target: list[int]) -> Example:
    return {
        "input_ids": _wrapped(tokenizer, source),
        "decoder_input_ids": [*_opening(tokenizer), *target],
        "labels": _wrapped(tokenizer, target),
    }


def decoder(
    folder: Path,
    tokenizer: PreTrainedTokenizerBase,
    settings: GenerationSettings,
    device: torch.device,
) -> Decoder:
    model = Pretrained.saved(folder).model(AUTO_CLASS, device)
    if settings.engine == "auto" and device.type == "cpu":
        from extabs_core.abstractors._ctranslate import int8_decoder

        fast = int8_decoder(model, tokenizer, settings.beams)
        return lambda sources, lengths: fast([_wrapped(tokenizer, s) for s in sources], lengths)

    def decode(sources: Sequence[list[int]], lengths: Lengths) -> list[list[int]]:
        def run(batch: list[Example]) -> list[list[int]]:
            return generate(
                model,
                Padder(tokenizer.pad_token_id)(batch),
                num_beams=settings.beams,
                min_new_tokens=lengths.least,
                max_new_tokens=lengths.most,
            )

        prompts: list[Example] = [
            {"input_ids": _wrapped(tokenizer, source), "decoder_input_ids": _opening(tokenizer)}
            for source in sources
        ]
        return in_batches(run, prompts, [len(source) + 2 for source in sources], device)

    return decode


def _wrapped(tokenizer: PreTrainedTokenizerBase, ids: list[int]) -> list[int]:
    return [tokenizer.bos_token_id, *ids, tokenizer.eos_token_id]


def _opening(tokenizer: PreTrainedTokenizerBase) -> list[int]:
    """BART was pretrained to start from its end token."""
    return [tokenizer.eos_token_id, tokenizer.bos_token_id]
