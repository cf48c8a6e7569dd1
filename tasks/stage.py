"""What a stage is, and the job of building one artifact of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from extabs_core.errors import InputError
from extabs_core.hashing import digest_of
from extabs_core.settings.base import Group
from extabs_core.settings.pipeline import ComputeSettings
from extabs_core.store.checkpoints import Checkpoints
from extabs_core.store.manifest import Manifest, Protocol, Recipe, Ref
from extabs_core.store.output import Output
from extabs_core.store.record import Value
from extabs_core.store.store import Store
from extabs_core.training.context import Context, Progress, unwatched

S = TypeVar("S", bound=Group)


@dataclass(frozen=True)
class Stage(Generic[S]):
    name: str
    version: int
    """Raised when the same settings and inputs would give another result."""
    settings: type[S]
    build: Callable[["Work[S]", Output], None]
    models: Callable[[S], Sequence[str]] = lambda _: ()
    """The pretrained models that it starts from."""
    runs_transformer: Callable[["Work[S]"], bool] = lambda _: False
    reads_reference: Callable[["Work[S]"], bool] = lambda _: False
    follows_shards: bool = False
    """Whether it has one shard for each shard of its inputs, in the same order."""


class Job(Value):
    """All that another process needs to build an artifact: settings and references, never data."""

    store: str
    stage: str
    settings: dict[str, Any]
    inputs: dict[str, Ref]
    commits: dict[str, str]
    """What each pretrained model, and the source's listing, was pinned to."""
    compute: ComputeSettings = ComputeSettings()
    fresh: bool = False
    """Whether to rebuild shards that the store already has."""


@dataclass(frozen=True)
class Work(Generic[S]):
    """A job, opened."""

    stage: Stage[S]
    job: Job
    progress: Progress = unwatched

    @cached_property
    def store(self) -> Store:
        return Store(self.job.store)

    @cached_property
    def settings(self) -> S:
        return self.stage.settings.model_validate(self.job.settings)

    @cached_property
    def inputs(self) -> dict[str, Manifest]:
        return {name: self.store.manifest(ref) for name, ref in self.job.inputs.items()}

    @cached_property
    def recipe(self) -> Recipe:
        digests = {name: ref.digest for name, ref in self.job.inputs.items()}
        if self.stage.follows_shards:
            digests["shards"] = digest_of(
                {name: [part.digest for part in one.shards] for name, one in self.inputs.items()}
            )
        return self.recipe_for(self.stage.name, digests)

    @property
    def checkpoints(self) -> Checkpoints:
        return Checkpoints(self.store, self.recipe.key)

    def recipe_for(self, name: str, digests: Mapping[str, str]) -> Recipe:
        guided = self.stage.reads_reference(self) or any(
            ref.protocol == "reference-guided" for ref in self.job.inputs.values()
        )
        inputs = {**digests, **self.job.commits}
        protocol: Protocol = "reference-guided" if guided else "reference-free"
        return Recipe(name, self.stage.version, self.settings, inputs, protocol)

    def require_store(self, worker: str) -> None:
        """On another machine, a local folder's path would quietly start a second store."""
        if not self.store.exists():
            raise InputError(
                f"The {worker} worker finds no store at {self.store.url}. "
                "Use a store that all workers reach, such as an s3:// URL."
            )

    def context(self, out: Output) -> Context:
        compute = self.job.compute
        return Context(
            self.checkpoints,
            compute.device,
            compute.processes,
            self.job.commits,
            self.progress,
            out.figures,
        )

    def build(self) -> Manifest:
        def fill(out: Output) -> None:
            if self.stage.runs_transformer(self):
                from extabs_core.training.hardware import device_name, pick_device

                out.device = device_name(pick_device(self.job.compute.device))
            self.stage.build(self, out)

        manifest = self.store.build(self.recipe, fill)
        self.checkpoints.keep_only()
        return manifest
