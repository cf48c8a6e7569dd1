"""Padding examples, and running a model over them in batches of a fixed number of tokens."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedModel

from extabs_core.training.hardware import mixed_precision

log = logging.getLogger(__name__)
Item = TypeVar("Item")
Result = TypeVar("Result")

Example = Mapping[str, Any]
"""`input_ids`, and other sequences such as `labels`."""

IGNORED = -100
"""The label of a position that carries no loss."""

_TOKENS_PER_BATCH = {"cpu": 4096, "cuda": 65_536}


@dataclass(frozen=True)
class Padder:
    pad_id: int
    side: str = "right"

    def __call__(self, examples: Sequence[Example]) -> dict[str, torch.Tensor]:
        columns = {name: [torch.tensor(one[name]) for one in examples] for name in examples[0]}
        columns["attention_mask"] = [torch.ones_like(ids) for ids in columns["input_ids"]]
        fills = {"input_ids": self.pad_id, "decoder_input_ids": self.pad_id, "labels": IGNORED}
        return {
            name: pad_sequence(rows, True, fills.get(name, 0), self.side)
            for name, rows in columns.items()
        }


def in_batches(
    run: Callable[[list[Item]], Sequence[Result]],
    items: Sequence[Item],
    lengths: Sequence[int],
    device: torch.device,
) -> list[Result]:
    """Batch items of like length, halve the batches if memory runs out, and keep the order."""
    waiting = sorted(range(len(items)), key=lambda n: -lengths[n])
    results: dict[int, Result] = {}
    tokens = _TOKENS_PER_BATCH[device.type]
    while len(results) < len(items):
        start = len(results)
        batch = waiting[start : start + max(1, tokens // lengths[waiting[start]])]
        try:
            with torch.inference_mode():
                results.update(zip(batch, run([items[n] for n in batch]), strict=True))
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise
            tokens = len(batch) * lengths[batch[0]] // 2
            log.warning("Out of memory: going on with batches of %d tokens.", tokens)
    return [results[n] for n in range(len(items))]


def predict_logits(model: PreTrainedModel, examples: Sequence[Example]) -> list[torch.Tensor]:
    """Each example's logits. Those for single tokens may end in padding."""
    return predict(model, examples, lambda outputs, _: outputs["logits"])


def predict(
    model: PreTrainedModel,
    examples: Sequence[Example],
    take: Callable[[dict[str, torch.Tensor], torch.Tensor], torch.Tensor],
) -> list[torch.Tensor]:
    """What `take` makes of each example's outputs and attention mask, on the CPU."""
    pad = Padder(model.config.pad_token_id or 0)

    def run(batch: list[Example]) -> list[torch.Tensor]:
        inputs = {name: tensor.to(model.device) for name, tensor in pad(batch).items()}
        return list(take(model(**inputs), inputs["attention_mask"]).float().cpu())

    with mixed_precision(model.device):
        return in_batches(run, examples, [len(one["input_ids"]) for one in examples], model.device)
