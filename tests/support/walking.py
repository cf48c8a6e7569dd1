"""The real stages, gate and run record without Prefect, so that a run takes under a second."""

import uuid
from typing import NamedTuple

from extabs.flows.pipeline import pipeline
from extabs.tasks.promote import Promotion
from extabs.tasks.scan import pin
from extabs.tasks.summarize import SUMMARIZE
from extabs.tasks.walker import Walker
from extabs_core.evaluation.results import read_results
from extabs_core.registry.history import Decision
from extabs_core.registry.verify import clear_damage
from extabs_core.settings.loading import checked, parse_change
from extabs_core.store.record import DamagedError
from extabs_core.store.runs import Run, RunLog, StageRun
from extabs_core.store.store import STORE_FILE, Store
from support.corpus import write_corpus

TINY = ("extractor.trees.rounds=3", "clean.shard_size=12", "promotion.min_papers=3")
WORSE = "extract.sentences=1"
"""A change that gives a model which beats lead, but not the model without it."""


def tiny_corpus(folder):
    """Two shards under `TINY`."""
    return write_corpus(folder, train=8, validation=12, test=2)


def copy_store(source, url):
    """A copy has other stamps, so lookups in it hash every file."""
    original, copy = Store(str(source)).backend, Store(str(url))
    for path in files_in(source):
        copy.backend.write(path, original.read(path))
    return copy


def files_in(store):
    backend = Store(str(store)).backend
    folders = ("artifacts", "keys", "runs", "registry", "registry-copy", "checkpoints")
    return [STORE_FILE, *(path for folder in folders for path in backend.list(folder))]


class Walked(NamedTuple):
    made: dict
    """Each stage's reference."""
    built: list
    repairs: int
    """How often it met a damaged input, and went back."""
    scores: dict | None
    decision: Decision | None

    @property
    def result(self):
        """What a fault must not change."""
        return {stage: ref.digest for stage, ref in self.made.items()}, self.scores

    @property
    def model_id(self):
        return self.made["bundle"].path.rpartition("/")[2]


class Direct(Walker):
    """Records its stages in the order in which `Runner` does, on which `gc` relies."""

    def __init__(self, record, compute):
        super().__init__(record.store, compute)
        self.record, self.built, self.repairs = record, [], 0

    def __call__(self, stage, settings, **inputs):
        work, record = self.work(stage, settings, inputs), self.record
        with record.stage(stage.name):
            if not (manifest := self.store.find(work.recipe)):
                record.update(keys=(*record.run.keys, work.recipe.key))
                manifest = work.build()
                self.built.append(stage.name)
            record.update(uses=(*record.run.uses, manifest.ref))
        url = self.store.backend.url_of(manifest.path)
        record.finish(StageRun(name=stage.name, status="built", url=url))
        return manifest.ref


def walk(source, store, *changes, name="default", until="promote"):
    settings = checked(*map(parse_change, [*TINY, *changes]))
    opened = clear_damage(Store(str(store)).create())
    record = RunLog(opened, Run(id=uuid.uuid4().hex, flow="test", name=name, source=str(source)))
    run, pinned = Direct(record, settings.compute), pin(str(source), settings.clean.columns)
    with record.lease():
        for _ in range(5):
            try:
                return _walk_once(run, pinned, settings, until)
            except DamagedError as error:
                damage, run.repairs = error, run.repairs + 1
        raise damage


def _walk_once(run, source, settings, until):
    made, record, store = {}, run.record, run.store
    for stage, made[stage] in pipeline(run, source, settings):
        if stage == until:
            return Walked(made, run.built, run.repairs, None, None)
        if stage == "split":
            corpus = {"papers": made["clean"], "splits": made["split"]}
            promotion = Promotion(store, record.run.name, settings.promotion, corpus)
            promotion.check_drift()

    def summarize(request, model):
        return run(SUMMARIZE, request, **corpus, **({"model": model} if model else {}))

    decision, _ = promotion.decide(made["bundle"], summarize, record.run)
    scores = read_results(store, store.manifest(made["evaluate"])).scores
    return Walked(made, run.built, run.repairs, scores, decision)
