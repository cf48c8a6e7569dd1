"""Runs stages as Prefect tasks: look the artifact up, else build it where it belongs."""

import logging
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from prefect import State, Task
from prefect.cache_policies import NO_CACHE
from prefect.runtime import flow_run
from prefect.states import Completed

from extabs.tasks.placement import build_where_it_belongs
from extabs.tasks.showing import show_artifact
from extabs.tasks.stage import S, Stage, Work
from extabs.tasks.walker import Walker
from extabs.tasks.watching import logs_to_prefect
from extabs_core.errors import UnavailableError
from extabs_core.registry.verify import clear_damage
from extabs_core.settings.pipeline import ComputeSettings
from extabs_core.store.manifest import Manifest, Ref
from extabs_core.store.record import DamagedError
from extabs_core.store.runs import Run, RunLog, StageRun
from extabs_core.store.store import Store

log = logging.getLogger(__name__)
T = TypeVar("T")

RETRY_DELAYS: list[float] = [2, 10, 30, 90]
_MOST_REPAIRS = 10


class Runner(Walker):
    def __init__(self, record: RunLog, compute: ComputeSettings, force: Collection[str]) -> None:
        super().__init__(record.store, compute)
        self.record, self._force = record, force
        self._states: dict[str, State[Any]] = {}

    def __call__(self, stage: Stage[S], settings: S, **inputs: Ref) -> Ref:
        work = self.work(stage, settings, inputs)
        return self.step(stage.name, lambda: self._find_or_build(work), after=inputs.values())

    def step(self, name: str, do: Callable[[], tuple[T, StageRun]], after: Iterable[Ref]) -> T:
        """Run `do` as a task, retrying the faults that may pass, and record how it went."""
        started = time.perf_counter()
        # Each stage builds on the one before, so one arrow says all and keeps the graph readable.
        paths = {ref.path for ref in after}
        upstream = [state for path, state in self._states.items() if path in paths][-1:]
        with self.record.stage(name):
            # Called, not submitted: in this thread, Ctrl-C and Cancel reach a training at once.
            state = _task(name, do)(return_state=True, wait_for=upstream)
            result, done = cast(tuple[T, StageRun], state.result())
        if isinstance(result, Ref):
            self._states[result.path] = state
        seconds = round(time.perf_counter() - started, 2)
        self.record.finish(done.model_copy(update={"seconds": seconds}))
        log.info("%s: %s in %.1f s", name, done.status, seconds)
        return result

    def mending(self, walk: Callable[[], T]) -> T:
        """Walk again when a stage meets a damaged input: this time its lookup misses."""
        for _ in range(_MOST_REPAIRS):
            try:
                return walk()
            except DamagedError as damage:
                log.warning("%s Going back to rebuild it.", damage)
        return walk()

    def _find_or_build(self, work: Work[S]) -> tuple[Ref, StageRun]:
        key, run = work.recipe.key, self.record.run
        if fresh := work.stage.name in self._force and key not in run.forced:
            self.store.forget(work.recipe)
            work.checkpoints.keep_only()
            self.record.update(forced=(*run.forced, key))
        if found := self.store.find(work.recipe):
            return self._done(found, built=False)
        self.record.update(keys=tuple({*run.keys, key}))
        job = work.job.model_copy(update={"fresh": fresh})
        return self._done(build_where_it_belongs(Work(work.stage, job)), built=True)

    def _done(self, manifest: Manifest, *, built: bool) -> tuple[Ref, StageRun]:
        self.record.update(uses=tuple({*self.record.run.uses, manifest.ref}))
        show_artifact(self.store, manifest, self.record.run.name)
        shards_built = manifest.figures.get("shards_built", 0) if built else 0
        return manifest.ref, StageRun(
            name=manifest.stage,
            status="built" if built else "cached",
            url=self.store.backend.url_of(manifest.path),
            shards=len(manifest.shards),
            shards_built=shards_built,
            shards_cached=len(manifest.shards) - shards_built,
        )


@contextmanager
def running(
    store: str, name: str, source: str, compute: ComputeSettings, force: Collection[str] = ()
) -> Iterator[Runner]:
    """A runner for the current flow run, which holds a lease in the store while it lasts."""
    run = Run(id=str(flow_run.id), flow=str(flow_run.flow_name), name=name, source=source)
    with logs_to_prefect():
        record = RunLog(retried("open-store", lambda: clear_damage(Store(store).create())), run)
        with record.lease():
            yield Runner(record, compute, force)


def retried(name: str, do: Callable[[], T]) -> T:
    """A step that makes no artifact."""
    return cast(T, _task(name, do)())


def _task(name: str, do: Callable[[], Any]) -> Any:
    def run() -> Any:
        match result := do():
            case (_, StageRun(status="cached")):
                return Completed(name="Cached", data=result)
        return result

    return Task(
        run,
        name=name,
        task_run_name=name,
        # The store is the cache: Prefect's own cannot see a changed file or helper.
        cache_policy=NO_CACHE,
        persist_result=False,
        retries=len(RETRY_DELAYS),
        retry_delay_seconds=RETRY_DELAYS,
        retry_condition_fn=lambda _task, _run, state: isinstance(state.data, UnavailableError),
    )
