"""The history of runs. It lives in the store, so losing Prefect's database costs nothing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, Literal

from pydantic import Field

from extabs_core.errors import ExtabsError, InputError
from extabs_core.store.manifest import Ref
from extabs_core.store.record import DamagedError, Record, Value
from extabs_core.store.store import Store

LEASE = timedelta(minutes=3)


class StageRun(Value):
    name: str
    status: Literal["built", "cached", "running", "failed"]
    url: str | None = None
    seconds: float = 0.0
    shards: int = 0
    shards_built: int = 0
    shards_cached: int = 0


class Run(Record):
    id: str
    flow: str
    name: str
    source: str
    started: datetime = Field(default_factory=lambda: datetime.now(UTC))
    renewed: datetime = Field(default_factory=lambda: datetime.now(UTC))
    status: Literal["running", "completed", "failed", "stopped"] = "running"
    error: str | None = None
    stages: tuple[StageRun, ...] = ()
    uses: tuple[Ref, ...] = ()
    keys: tuple[str, ...] = ()
    """The keys that the run set out to build, whose checkpoints it may need."""
    forced: tuple[str, ...] = ()
    """The keys that it has already forced, which a retry must not force again."""

    @property
    def alive(self) -> bool:
        return self.status == "running" and datetime.now(UTC) - self.renewed < LEASE

    @property
    def state(self) -> str:
        """The status, where a run whose lease ran out has crashed."""
        return "crashed" if self.status == "running" and not self.alive else self.status


class RunLog:
    """Keeps one run's record up to date."""

    def __init__(self, store: Store, run: Run) -> None:
        self.store = store
        self._path = f"runs/{run.id}.json"
        self._lock = threading.Lock()
        self._built: dict[str | None, StageRun] = {}
        self.run = run
        with suppress(DamagedError):
            self.run = run.model_copy(update={"forced": store.load(Run, self._path).forced})

    def update(self, **changes: Any) -> None:
        with self._lock:
            self.run = self.run.model_copy(update={**changes, "renewed": datetime.now(UTC)})
            # The stages report a store that is down; the next update writes this one's changes too.
            with suppress(ExtabsError):
                self.store.backend.write(self._path, self.run.to_bytes())

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Show a stage as running, and as failed if the block fails."""
        self._put(StageRun(name=name, status="running"))
        try:
            yield
        except Exception as error:
            self._put(StageRun(name=name, status="failed"))
            if not isinstance(error, InputError) and not hasattr(error, "__notes__"):
                error.add_note(f"The stage {name} failed. The same command goes on from there.")
            raise

    def finish(self, stage: StageRun) -> None:
        """What this run built stays `built`, though a second look finds it cached."""
        if stage.status == "built":
            self._built[stage.url] = stage
        self._put(self._built.get(stage.url, stage))

    def _put(self, stage: StageRun) -> None:
        stages = {earlier.name: earlier for earlier in self.run.stages} | {stage.name: stage}
        self.update(stages=tuple(stages.values()))

    @contextmanager
    def lease(self) -> Iterator[None]:
        """Show the run as alive until the block ends, then record how it ended."""
        ended = threading.Event()

        def renew() -> None:
            while not ended.wait(LEASE.total_seconds() / 6):
                self.update()

        self.update()
        threading.Thread(target=renew, daemon=True).start()
        try:
            yield
        except Exception as error:
            self.update(status="failed", error=str(error) or repr(error))
            raise
        except BaseException:
            self.update(status="stopped")
            raise
        else:
            self.update(status="completed")
        finally:
            ended.set()


def list_runs(store: Store, limit: int | None = None, name: str | None = None) -> list[Run]:
    """The readable runs, of one model name or of all, the most recently active first."""
    return list(islice((run for run in _runs(store) if name in {None, run.name}), limit))


def find_run(store: Store, part_of_id: str) -> Run:
    found = list(islice(_runs(store, part_of_id.lower()), 2))
    if len(found) != 1:
        how_many = "several runs" if found else "no run"
        raise InputError(
            f"{store.url} has {how_many} whose id holds '{part_of_id}'. See `extabs runs`."
        )
    return found[0]


def _runs(store: Store, part_of_id: str = "") -> Iterator[Run]:
    entries = store.backend.list("runs")
    for path in sorted(entries, key=lambda path: entries[path].modified, reverse=True):
        if path.endswith(".json") and part_of_id in PurePosixPath(path).stem:
            with suppress(DamagedError):
                yield store.load(Run, path)
