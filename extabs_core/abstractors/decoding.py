"""From the tokens that a model reads to those that it writes, by the fastest engine at hand."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import torch
from transformers import GenerationConfig, PreTrainedModel, PreTrainedTokenizerBase

from extabs_core.errors import require_extra
from extabs_core.settings.models import GenerationSettings
from extabs_core.training.batching import Example, Padder, in_batches
from extabs_core.training.hardware import mixed_precision

Tokens = tuple[int, ...]

_RUN_IN_8_BITS = {"bart", "marian", "t5"}


class Lengths(NamedTuple):
    least: int
    most: int


Decoder = Callable[[Sequence[list[int]], Sequence[Lengths]], list[list[int]]]
"""From sources, and the limits of each, to the tokens written for each, with the end token."""


def decode_each(
    decode: Decoder, sources: Iterable[Tokens], lengths: Callable[[int], Lengths]
) -> dict[Tokens, list[int]]:
    """Each distinct source once, within limits that depend on its own length alone."""
    distinct = list(dict.fromkeys(sources))
    written = decode(list(map(list, distinct)), [lengths(len(source)) for source in distinct])
    return dict(zip(distinct, written, strict=True))


def seq2seq_decoder(
    model: PreTrainedModel,
    tokenizer: PreTrainedTokenizerBase,
    settings: GenerationSettings,
    opening: Sequence[int] = (),
) -> Decoder:
    """`opening` is what follows the model's start token in every text."""
    on_cpu = model.device.type == "cpu"
    if settings.engine == "auto" and on_cpu and model.config.model_type in _RUN_IN_8_BITS:
        require_extra("models", "ctranslate2")
        from extabs_core.abstractors._ctranslate import Int8Model

        return Int8Model(model, tokenizer, settings.beams, opening)

    start, pad = [model.config.decoder_start_token_id, *opening], Padder(tokenizer.pad_token_id)

    def decode(sources: Sequence[list[int]], limits: Sequence[Lengths]) -> list[list[int]]:
        prompts: list[Example] = [{"input_ids": one, "decoder_input_ids": start} for one in sources]
        return generate(model, prompts, limits, pad, settings.beams)

    return decode


def generate(
    model: PreTrainedModel,
    prompts: Sequence[Example],
    limits: Sequence[Lengths],
    pad: Padder,
    beams: int,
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

    def run(places: list[int]) -> list[list[int]]:
        inputs = {
            name: one.to(model.device) for name, one in pad([prompts[n] for n in places]).items()
        }
        given = inputs.get("decoder_input_ids", inputs["input_ids"]).shape[1]
        ends = torch.tensor([given + limits[n].least for n in places], device=model.device)
        with mixed_precision(model.device):
            written = generating.generate(
                **inputs,
                num_beams=beams,
                max_new_tokens=max(limits[n].most for n in places),
                logits_processor=[
                    partial(_not_before, ends.repeat_interleave(beams), own.eos_token_id)
                ],
            )
        return [
            ids[given : given + limits[n].most].tolist()
            for n, ids in zip(places, written, strict=True)
        ]

    sizes = [len(prompt["input_ids"]) for prompt in prompts]
    return in_batches(run, range(len(prompts)), sizes, model.device)


def _not_before(
    ends: torch.Tensor, end_token: Any, ids: torch.Tensor, scores: torch.Tensor
) -> torch.Tensor:
    """A least length for each row. `min_new_tokens` has one for all, which would split batches."""
    too_short = torch.nonzero(ids.shape[1] < ends)
    scores[too_short, end_token] = -torch.inf
    return scores
