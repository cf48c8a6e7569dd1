"""Keeps a training's checkpoints in the store, and tells of its progress."""

import logging
import math
import shutil
from pathlib import Path
from typing import Any

from transformers import TrainerCallback, TrainerControl, TrainerState, TrainingArguments

from extabs_core.errors import UnavailableError
from extabs_core.store.checkpoints import Checkpoints
from extabs_core.training.context import Progress
from extabs_core.training.losses import diverged

log = logging.getLogger(__name__)


class Keeper(TrainerCallback):
    def __init__(self, checkpoints: Checkpoints, progress: Progress) -> None:
        self._checkpoints, self._progress = checkpoints, progress
        self._stored: set[int] = set()

    def on_step_end(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any
    ) -> None:
        if state.global_step == state.max_steps:
            control.should_log = control.should_evaluate = control.should_save = True

    def on_log(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any
    ) -> None:
        latest = state.log_history[-1]
        if "loss" in latest and state.is_world_process_zero:
            activity = f"step {state.global_step} of {state.max_steps}, loss {latest['loss']:.3f}"
            self._progress(state.global_step / state.max_steps, activity)
        if not math.isfinite(latest.get("eval_loss", 0)):
            raise diverged("validation loss", latest["eval_loss"], state.global_step)

    def on_save(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any
    ) -> None:
        with args.main_process_first(local=False):
            pass  # Waits until every process has saved its random state.
        if not state.is_world_process_zero:
            return
        folder = checkpoint_folder(args, state.global_step)
        (folder / "training_args.bin").unlink(missing_ok=True)  # A pickle, and never read.
        needed = {state.global_step, best_step(state)}
        if state.global_step < state.max_steps:
            self._store(args, needed)
        for other in set(folder.parent.iterdir()) - {checkpoint_folder(args, n) for n in needed}:
            shutil.rmtree(other)

    def _store(self, args: TrainingArguments, steps: set[int]) -> None:
        """An outage of the store costs a checkpoint, and not hours of training."""
        try:
            for step in sorted(steps - self._stored):
                self._checkpoints.save(step, checkpoint_folder(args, step))
                self._stored.add(step)
            self._checkpoints.keep_only(steps)
        except UnavailableError as error:
            log.warning("Training goes on without this checkpoint. %s", error)


def checkpoint_folder(args: TrainingArguments, step: int) -> Path:
    return Path(str(args.output_dir), f"checkpoint-{step}")


def curve(state: TrainerState, name: str) -> list[tuple[int, float]]:
    return [(int(line["step"]), line[name]) for line in state.log_history if name in line]


def best_step(state: TrainerState) -> int:
    return min(curve(state, "eval_loss"), key=lambda point: point[1])[0]
