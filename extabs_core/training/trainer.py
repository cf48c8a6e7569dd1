"""The transformers `Trainer`, made to outlast a lack of memory and to stop at a broken loss."""

import logging
import math
from typing import Any

import torch
from transformers import Trainer

from extabs_core.errors import ExtabsError
from extabs_core.hashing import seed_of
from extabs_core.training.losses import Count, diverged

log = logging.getLogger(__name__)

# A CPU gains nothing from larger parts, and pays for them in memory that it cannot report lost.
_TOKENS_PER_CPU_PART = 2048


class ResilientTrainer(Trainer):
    """Runs each batch in parts whose gradients add up, so an update is the same in any memory."""

    rows_per_part: int | None = None
    tokens_seen = 0

    def training_step(
        self, model: torch.nn.Module, inputs: dict[str, Any], num_items_in_batch: Count = None
    ) -> torch.Tensor:
        # Seeding each step makes dropout the same in a resumed run as in an unbroken one.
        torch.manual_seed(seed_of(self.args.seed, self.state.global_step, self.args.process_index))
        rows, width = inputs["input_ids"].shape
        if self.args.device.type == "cpu":
            rows = min(rows, max(1, _TOKENS_PER_CPU_PART // width))
        while (loss := self._try_step(model, inputs, rows, num_items_in_batch)) is None:
            self.rows_per_part = math.ceil(min(rows, self.rows_per_part or rows) / 2)
            model.zero_grad()
            torch.cuda.empty_cache()
            log.warning("Out of memory: each batch now runs in parts of %d.", self.rows_per_part)
        if not loss.isfinite():
            raise diverged("loss", loss.item(), self.state.global_step + 1)
        self._share_gradients(model)
        self.tokens_seen += int(inputs["attention_mask"].sum())
        return loss

    def _share_gradients(self, model: torch.nn.Module) -> None:
        """After the step, so that one process can try its step again without the others."""
        for weights in model.parameters() if self.args.world_size > 1 else ():
            if weights.grad is not None:
                weights.grad.copy_(self.accelerator.reduce(weights.grad, "mean"))

    def _try_step(
        self, model: torch.nn.Module, inputs: dict[str, Any], rows: int, labels: Count
    ) -> torch.Tensor | None:
        rows = min(rows, self.rows_per_part or rows)
        starts = range(0, len(inputs["input_ids"]), rows)
        losses = []
        try:
            for start in starts:
                part = {name: tensor[start : start + rows] for name, tensor in inputs.items()}
                with self.accelerator.no_sync(model):
                    losses.append(super().training_step(model, part, labels))
        except torch.OutOfMemoryError as error:
            if rows > 1:
                return None
            raise ExtabsError(
                "One example does not fit in the GPU's memory. Use a smaller model or window."
            ) from error
        return torch.stack(losses).sum()
