"""The two losses. Each divides by the labels of the whole batch, however that batch is split."""

from typing import Any

import torch
from torch.nn import functional

from extabs_core.errors import ExtabsError
from extabs_core.training.batching import IGNORED

Count = torch.Tensor | int | None


def next_token_loss(outputs: Any, labels: torch.Tensor, num_items_in_batch: Count) -> torch.Tensor:
    """Cross-entropy, where each position's label is the token that should follow it."""
    total = functional.cross_entropy(
        outputs.logits.flatten(0, 1), labels.flatten(), ignore_index=IGNORED, reduction="sum"
    )
    return total / _count(labels, num_items_in_batch)


def binary_loss(outputs: Any, labels: torch.Tensor, num_items_in_batch: Count) -> torch.Tensor:
    """Binary cross-entropy. Labels come as (target, prior logit); the model adds to the prior."""
    targets, priors = labels.reshape(-1, 2).unbind(dim=1)
    counted = targets != IGNORED
    logits = outputs.logits.flatten().float() + priors
    total = functional.binary_cross_entropy_with_logits(
        logits[counted], targets[counted].float(), reduction="sum"
    )
    return 2 * total / _count(labels, num_items_in_batch)


def _count(labels: torch.Tensor, in_whole_batch: Count) -> torch.Tensor:
    count = (labels != IGNORED).sum() if in_whole_batch is None else in_whole_batch
    return torch.as_tensor(count).clamp(min=1)


def diverged(name: str, loss: float, step: int) -> ExtabsError:
    return ExtabsError(
        f"The {name} became {loss} at step {step}. In extractor.training or abstractor.training, "
        "lower learning_rate or set precision=fp32."
    )
