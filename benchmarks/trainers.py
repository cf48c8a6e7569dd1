"""One training through extabs, and the same one through a plain `Trainer`."""

import gc
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import torch
from transformers import PrinterCallback, Trainer, TrainingArguments, set_seed

from extabs_core.store.checkpoints import Checkpoints
from extabs_core.store.store import Store
from extabs_core.training.batching import Padder
from extabs_core.training.context import Context
from extabs_core.training.fine_tuning import fine_tune


class Trained(NamedTuple):
    tokens_per_second: float
    """Of the inputs, without padding. The time includes one validation and one checkpoint."""
    validation_loss: float
    peak_gigabytes: float | None


def with_extabs(task, train, tune, settings):
    forget_peak()
    with TemporaryDirectory() as scratch:
        context = Context(Checkpoints(Store(f"{scratch}/store"), "benchmark"), processes=1)
        by_paper = {"train": [("train", train)], "tune": [("tune", tune)]}
        fine_tune(task, **by_paper, settings=settings, folder=Path(scratch, "m"), context=context)
    figures = context.figures
    return Trained(figures["tokens_per_second"], figures["validation_loss"][-1][1], peak())


def with_plain_trainer(task, train, tune, settings):
    """In fp32, with each random batch padded to its longest example."""
    forget_peak()
    set_seed(settings.seed)
    with TemporaryDirectory() as scratch:
        arguments = TrainingArguments(
            scratch,
            num_train_epochs=1,
            per_device_train_batch_size=settings.batch_size,
            learning_rate=settings.learning_rate,
            warmup_steps=settings.warmup_share,
            weight_decay=0.01,
            seed=settings.seed,
            eval_strategy="epoch",
            save_strategy="epoch",
            label_names=["labels"],
            prediction_loss_only=True,
            remove_unused_columns=False,
            dataloader_pin_memory=torch.cuda.is_available(),
            disable_tqdm=True,
            report_to="none",
        )
        arguments._n_gpu = min(arguments.n_gpu, 1)  # One card, as for extabs.
        trainer = Trainer(
            task.make_model(),
            arguments,
            Padder(task.pad_id),
            train,
            tune,
            compute_loss_func=task.loss,
        )
        trainer.remove_callback(PrinterCallback)
        seconds = trainer.train().metrics["train_runtime"]
    loss = next(line["eval_loss"] for line in trainer.state.log_history if "eval_loss" in line)
    return Trained(sum(len(one["input_ids"]) for one in train) / seconds, loss, peak())


def forget_peak():
    gc.collect()  # Accelerate ties a model to itself, which keeps it on the card.
    if torch.cuda.is_available():
        torch.cuda.reset_peak_memory_stats()


def peak():
    return torch.cuda.max_memory_allocated() / 1e9 if torch.cuda.is_available() else None
