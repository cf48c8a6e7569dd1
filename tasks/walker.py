"""Walking a DAG of stages: for real, or only to see what is cached."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from extabs.tasks.scan import SCAN
from extabs.tasks.stage import Job, S, Stage, Work
from extabs_core.settings.pipeline import ComputeSettings
from extabs_core.store.manifest import Ref
from extabs_core.store.output import Output
from extabs_core.store.store import Store
from extabs_core.training.hub import resolve_commit

_UNBUILT = Ref(path="unbuilt", digest="")


class Walker(ABC):
    def __init__(self, store: Store, compute: ComputeSettings) -> None:
        self.store, self.compute = store, compute
        self.commit_of = cache(resolve_commit)

    @abstractmethod
    def __call__(self, stage: Stage[S], settings: S, **inputs: Ref) -> Ref: ...

    def work(self, stage: Stage[S], settings: S, inputs: Mapping[str, Ref]) -> Work[S]:
        job = Job(
            store=self.store.url,
            stage=stage.name,
            settings=settings.model_dump(mode="json"),
            inputs=dict(inputs),
            commits={model: self.commit_of(model) for model in stage.models(settings)},
            compute=self.compute,
        )
        return Work(stage, job)


class Planner(Walker):
    """Notes which stages are cached. Writes nothing."""

    def __init__(self, store: Store, compute: ComputeSettings, force: set[str]) -> None:
        super().__init__(store, compute)
        self.cached: dict[str, bool] = {}
        self._force = force

    def __call__(self, stage: Stage[S], settings: S, **inputs: Ref) -> Ref:
        work = self.work(stage, settings, inputs)
        is_known = _UNBUILT not in inputs.values() and stage.name not in self._force
        found = self.store.find(work.recipe) if is_known else None
        self.cached[stage.name] = found is not None
        if found is None and stage.name == SCAN.name:
            return _scanned(work)
        return found.ref if found else _UNBUILT


def _scanned(work: Work[S]) -> Ref:
    """A source that has only moved is still cached, and only reading it can show that."""
    with TemporaryDirectory(prefix="extabs-") as scratch:
        out = Output(Path(scratch))
        work.stage.build(work, out)
        return Ref(path="scanned", digest=out.content_digest(out.file_digests(), "reference-free"))
