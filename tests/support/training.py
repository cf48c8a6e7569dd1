"""A small training that tests can kill, starve or spread over processes."""

import os
import random
import signal
import sys
from functools import partial
from pathlib import Path

from transformers import AutoModelForSequenceClassification

from extabs_core.settings.models import TrainingSettings
from extabs_core.training.fine_tuning import Task, fine_tune
from extabs_core.training.losses import binary_loss
from extabs_core.training.pretrained import Pretrained
from support.papers import context

SETTINGS = {"epochs": 2, "learning_rate": 3e-3, "checkpoint_steps": 5, "precision": "fp32"}


def examples(count, flipped=False):
    """Token 10 opens a positive and token 11 a negative."""
    for number in range(count):
        rng = random.Random(number)
        ids = [10 + number % 2, *rng.choices(range(12, 60), k=rng.randrange(2, 20))]
        yield str(number), [{"input_ids": ids, "labels": [float(number % 2 == flipped), 0.0]}]


def run(model, folder, *, loss=binary_loss, flipped=False, dropout=0.1, settings=(), **options):
    """Twenty steps. Returns the figures; the model is in `folder / "model"`."""
    training, session = TrainingSettings(**SETTINGS | dict(settings)), context(folder, **options)
    make = partial(
        Pretrained(model).for_tuning,
        AutoModelForSequenceClassification,
        Pretrained(model).tokenizer(),
        training,
        num_labels=1,
        hidden_dropout_prob=dropout,
    )
    fine_tune(
        Task(make, loss, pad_id=0),
        train=examples(80),
        tune=examples(8, flipped),
        settings=training,
        folder=folder / "model",
        context=session,
    )
    return session.figures


def _die_in_the_third_interval(share, _activity):
    if share > 0.6:
        os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    run(sys.argv[1], Path(sys.argv[2]), progress=_die_in_the_third_interval)
