"""Builds each stage of the `fast` preset in a process of its own, and says what it cost."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from extabs.flows.pipeline import pipeline
from extabs.tasks.catalogue import STAGES
from extabs.tasks.scan import pin
from extabs.tasks.stage import Work
from extabs.tasks.walker import Walker
from extabs_core.store.store import Store


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    digest: str
    shards_built: int
    shards: int


class Measuring(Walker):
    def __init__(self, store, compute, forced):
        super().__init__(store, compute)
        self.costs, self._forced = {}, forced

    def __call__(self, stage, settings, **inputs):
        work = self.work(stage, settings, inputs)
        if stage.name not in self._forced and (found := self.store.find(work.recipe)):
            return found.ref
        job = work.job.model_copy(update={"fresh": stage.name in self._forced})
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            ref, self.costs[stage.name] = process.submit(_build, job).result()
        return ref


def costs_of(source, store, settings, *, until="evaluate", forced=()):
    """Of the stages that had to be built."""
    run = Measuring(Store(str(store)).create(), settings.compute, forced)
    for stage, _ in pipeline(run, pin(str(source), settings.clean.columns), settings):
        if stage == until:
            break
    return run.costs


def _build(job):
    started = time.perf_counter()
    made = Work(STAGES[job.stage], job).build()
    seconds = time.perf_counter() - started
    built = made.figures.get("shards_built", 0)
    return made.ref, Cost(seconds, _peak_megabytes(), made.digest, built, len(made.shards))


def _peak_megabytes():
    # Not `getrusage`, whose peak a process inherits from its parent.
    with Path("/proc/self/status").open() as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1000
