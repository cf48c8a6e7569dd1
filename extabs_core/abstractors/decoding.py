"""From the tokens that a model reads to those that it writes, by the fastest engine at hand."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import torch
from transformers import GenerationConfig, PreTrainedModel, PreTrainedTokenizerBase

from extabs_core.settings.models import GenerationSettings
from extabs_core.training.batching import Example, Padder, in_batches
from extabs_core.training.hardware import mixed_precision

Tokens = tuple[int, ...]

_RUN_IN_8_BITS = {"bart", "marian", "t5"}


class Lengths(NamedTuple):
    least: int
    most: int


Decoder = Callable[[Sequence[list[int]], Lengths], list[list[int]]]
"""From sources to the tokens written for each, the end token included."""


def decode_each(
    decode: Decoder, sources: Iterable[Tokens], lengths: Callable[[int], Lengths]
) -> dict[Tokens, list[int]]:
    """Each distinct source once, within limits that depend on its own length alone."""
    alike = defaultdict(list)
    for source in dict.fromkeys(sources):
        alike[lengths(len(source))].append(source)
    return {
        source: written
        for limits, group in alike.items()
        for source, written in zip(group, decode(list(map(list, group)), limits), strict=True)
    }


def seq2seq_decoder(
    model: PreTrainedModel,
    tokenizer: PreTrainedTokenizerBase,
    settings: GenerationSettings,
    opening: Sequence[int] = (),
) -> Decoder:
    """`opening` is what follows the model's start token in every text."""
    on_cpu = model.device.type == "cpu"
    if settings.engine == "auto" and on_cpu and model.config.model_type in _RUN_IN_8_BITS:
        from extabs_core.abstractors._ctranslate import Int8Model

        fast = Int8Model(model, tokenizer, settings.beams, opening)
        return lambda sources, lengths: fast(sources, *lengths)

    start = [model.config.decoder_start_token_id, *opening]

    def decode(sources: Sequence[list[int]], lengths: Lengths) -> list[list[int]]:
        def run(batch: list[Example]) -> list[list[int]]:
            inputs = Padder(tokenizer.pad_token_id)(batch)
            return [ids[len(start) :] for ids in generate(model, inputs, settings.beams, lengths)]

        prompts: list[Example] = [{"input_ids": one, "decoder_input_ids": start} for one in sources]
        return in_batches(run, prompts, list(map(len, sources)), model.device)

    return decode


def generate(
    model: PreTrainedModel, inputs: dict[str, torch.Tensor], beams: int, lengths: Lengths
) -> list[list[int]]:
    """Decode with none of the model's own defaults but its special tokens.

    Pretrained models bring defaults such as `no_repeat_ngram_size=3`, which counts subword tokens:
    a long term could not appear twice, and the model would misspell it.
    """
    own = model.generation_config or GenerationConfig()
    kept = [f"{name}_token_id" for name in ("bos", "eos", "pad", "decoder_start")]
    kept.append("bad_words_ids")  # Marian must never write its padding.
    model.generation_config = GenerationConfig(**{name: getattr(own, name) for name in kept})
    generating: Any = model
    with mixed_precision(model.device):
        written: list[list[int]] = generating.generate(
            **{name: tensor.to(model.device) for name, tensor in inputs.items()},
            num_beams=beams,
            min_new_tokens=lengths.least,
            max_new_tokens=lengths.most,
        ).tolist()
    return written
