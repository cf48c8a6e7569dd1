"""BART: the condition goes into the encoder, the summary into the decoder."""

from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, PreTrainedTokenizerBase

from extabs_core.abstractors.decoding import Decoder, seq2seq_decoder
from extabs_core.settings.models import AbstractorSettings, GenerationSettings
from extabs_core.training.batching import Example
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
        # BART was pretrained to start from its end token.
        "decoder_input_ids": [tokenizer.eos_token_id, tokenizer.bos_token_id, *target],
        "labels": _wrapped(tokenizer, target),
    }


def decoder(
    folder: Path,
    tokenizer: PreTrainedTokenizerBase,
    settings: GenerationSettings,
    device: torch.device,
) -> Decoder:
    model = Pretrained.saved(folder).model(AUTO_CLASS, device)
    decode = seq2seq_decoder(model, tokenizer, settings, opening=[tokenizer.bos_token_id])
    return lambda sources, limits: decode([_wrapped(tokenizer, one) for one in sources], limits)


def _wrapped(tokenizer: PreTrainedTokenizerBase, ids: list[int]) -> list[int]:
    return [tokenizer.bos_token_id, *ids, tokenizer.eos_token_id]
