"""Building a per-document stage shard by shard, each cached under a key of its own."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from extabs.tasks.fanout import fan_out
from extabs.tasks.stage import Job, S, Work
from extabs_core.store.manifest import Folder, Manifest, Recipe
from extabs_core.store.output import Output

P = TypeVar("P")
R = TypeVar("R")

_PAPERS_AT_ONCE = 32

Fill = Callable[[P, Output], None]
"""Writes one shard."""
Parts = Mapping[str, Folder]
"""One shard of each sharded input."""


class Unit(NamedTuple, Generic[P]):
    digests: Mapping[str, str]
    payload: P


@dataclass(frozen=True)
class Sharder(Generic[S, P]):
    work: Work[S]
    prepare: Callable[[Work[S]], Fill[P]]
    """Loads what all shards share, such as a model. Called once, and only if a shard is missing."""

    def find(self, digests: Mapping[str, str]) -> Folder | None:
        found = None if self.work.job.fresh else self.work.store.find(self._recipe(digests))
        return found and _folder(found)

    def build(self, units: Iterable[Unit[P]], count: int, out: Output) -> Iterator[Folder]:
        """The shards of `units`, in order. `count` is about how many there are."""
        spreads = not self.work.stage.runs_transformer(self.work)
        results = fan_out(self._one, units, count if spreads else 0, self.work.job.compute)
        for done, (shard, built) in enumerate(results, start=1):
            out.figures["shards_built"] = out.figures.get("shards_built", 0) + built
            self.work.progress(done / max(count, done), f"shard {done} of {max(count, done)}")
            yield shard

    def _one(self, unit: Unit[P]) -> tuple[Folder, bool]:
        if found := self.find(unit.digests):
            return found, False
        recipe = self._recipe(unit.digests)
        return _folder(
            self.work.store.build(recipe, lambda out: self._fill(unit.payload, out))
        ), True

    @cached_property
    def _fill(self) -> Fill[P]:
        return self.prepare(self.work)

    def _recipe(self, digests: Mapping[str, str]) -> Recipe:
        return self.work.recipe_for(f"{self.work.stage.name}-shard", digests)

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker gets the job alone, and opens the store for itself.
        return _on_worker, (self.work.job.model_dump_json(), self.prepare)


@lru_cache(maxsize=1)
def _on_worker(job: str, prepare: Callable[[Work[S]], Fill[P]]) -> Sharder[S, P]:
    """One for all of a job's shards, so that a worker loads a model once."""
    from extabs.tasks.catalogue import STAGES

    def checked(work: Work[S]) -> Fill[P]:
        work.require_store("Dask")  # Not while unpickling, where Dask would hide the message.
        return prepare(work)

    opened = Job.model_validate_json(job)
    return Sharder(Work(STAGES[opened.stage], opened), checked)


def shard_by_shard(
    prepare: Callable[[Work[S]], Fill[Parts]],
) -> Callable[[Work[S], Output], None]:
    """The `build` of a stage that follows its inputs' shards."""

    def build(work: Work[S], out: Output) -> None:
        sharder = Sharder(work, prepare)
        whole = {name: manifest.digest for name, manifest in work.inputs.items()}
        units = [
            Unit({**whole, **{name: part.digest for name, part in parts.items()}}, parts)
            for parts in aligned_shards(work.inputs)
        ]
        found = [sharder.find(unit.digests) for unit in units]
        missing = [unit for unit, shard in zip(units, found, strict=True) if shard is None]
        built = iter(list(sharder.build(missing, len(missing), out)))
        for shard in found:
            out.add_shard(shard or next(built))

    return build


def with_progress(
    work: Work[Any], do: Callable[[Sequence[P]], Iterable[R]], papers: Sequence[P]
) -> list[R]:
    """A few papers at a time: a shard can take a CPU a quarter of an hour, too long for silence."""
    done: list[R] = []
    for start in range(0, len(papers), _PAPERS_AT_ONCE):
        done += do(papers[start : start + _PAPERS_AT_ONCE])
        work.progress(len(done) / len(papers), f"paper {len(done)} of this shard's {len(papers)}")
    return done


def aligned_shards(inputs: Mapping[str, Manifest]) -> Iterator[Parts]:
    sharded = {name: manifest.shards for name, manifest in inputs.items() if manifest.shards}
    for parts in zip(*sharded.values(), strict=True):
        yield dict(zip(sharded, parts, strict=True))


def _folder(manifest: Manifest) -> Folder:
    return Folder.model_validate(manifest.model_dump(include=set(Folder.model_fields)))
