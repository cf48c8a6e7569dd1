"""The boosted-tree extractor: it scores sentences, then predicts the abstract's n-grams.

Whatever feeds a later model is out of fold, so that it learns from inputs as uncertain as those
that it will get.
"""

import heapq
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

import lightgbm
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from joblib import Parallel, cpu_count, delayed
from scipy import sparse
from scipy.sparse.linalg import lsqr

from extabs_core.arrays import Bools, Floats, Ints
from extabs_core.corpus.paper import Body
from extabs_core.extractors.base import Assessment, Lesson, Lessons
from extabs_core.extractors.coverage import Expectation
from extabs_core.extractors.features import Features
from extabs_core.extractors.history import History
from extabs_core.extractors.index import GramIndex
from extabs_core.hashing import lot
from extabs_core.settings.models import ExtractorSettings, TreeSettings
from extabs_core.text.terms import positions_in, unigrams
from extabs_core.training.context import Context, Progress

Model = TypeVar("Model")

_RIDGE = 4.0
_BOOSTERS = ("sentences", "chance", "repeats")


@dataclass(frozen=True)
class Trees:
    history: History
    cue_weights: Floats
    sentences: lightgbm.Booster
    chance: lightgbm.Booster
    repeats: lightgbm.Booster
    abstract_length: float
    shortlist: int

    def assess(self, bodies: Sequence[Body]) -> list[Assessment]:
        return [self._assess(Features(body)) for body in bodies]

    def _assess(self, paper: Features) -> Assessment:
        rates = self.history.rates(paper.index.grams)
        cues = _cue_rows(paper.index, self.history) @ self.cue_weights
        scores = _predict(self.sentences, paper.of_sentences(rates, cues))
        columns, rows = paper.of_grams(rates, scores, self.shortlist)
        return self.expect(scores, paper.index.grams[columns], rows, _predict(self.chance, rows))

    def expect(self, scores: Floats, grams: Ints, rows: Floats, chance: Floats) -> Assessment:
        repeats = _predict(self.repeats, rows)
        return Assessment(scores, Expectation(grams, chance, repeats, self.abstract_length))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name in _BOOSTERS:
            getattr(self, name).save_model(folder / f"{name}.txt")
        columns = [self.history.grams, *self.history.tallies.T, self.cue_weights]
        table = pa.table(columns, names=["gram", "bodies", "abstracts", "uses", "cue"])
        pq.write_table(table, folder / "grams.parquet", compression="zstd")
        (folder / "trees.json").write_text(json.dumps({"abstract_length": self.abstract_length}))


def load(folder: Path, settings: ExtractorSettings, device: str = "cpu") -> Trees:
    grams, *tallies, cues = (part.to_numpy() for part in pq.read_table(folder / "grams.parquet"))
    sentences, chance, repeats = (
        lightgbm.Booster(model_file=folder / f"{name}.txt") for name in _BOOSTERS
    )
    return Trees(
        History(grams, np.stack(tallies, axis=1)),
        cues,
        sentences,
        chance,
        repeats,
        abstract_length=json.loads((folder / "trees.json").read_text())["abstract_length"],
        shortlist=settings.trees.shortlist,
    )


def train(
    lessons: Lessons, settings: ExtractorSettings, folder: Path, context: Context
) -> dict[str, Assessment]:
    sample = heapq.nsmallest(
        settings.trees.max_papers, lessons.train(), key=lambda lesson: lot("trees", lesson[0].id)
    )
    context.figures["tree_papers"] = len(sample)
    trees, held_out = fit(sample, settings.trees, context.progress)
    trees.save(folder)
    return {paper.id: view for (paper, _), view in zip(sample, held_out, strict=True)}


def fit(
    lessons: Sequence[Lesson], settings: TreeSettings, progress: Progress
) -> tuple[Trees, list[Assessment]]:
    """The trees, and their out-of-fold view of each training paper."""
    progress(0.0, "indexing n-grams")
    papers = [Features(paper.body) for paper, _ in lessons]
    abstracts = [unigrams(paper.abstract) for paper, _ in lessons]
    targets = [np.array(labels.targets, np.float32) / 1000 for _, labels in lessons]
    uses = [paper.index.uses_in(words) for paper, words in zip(papers, abstracts, strict=True)]
    history = History.of([paper.index.grams for paper in papers], uses)
    rates = [history.rates(paper.index.grams, own) for paper, own in zip(papers, uses, strict=True)]

    progress(0.15, "learning cue phrases")
    cue_rows = [_cue_rows(paper.index, history) for paper in papers]
    cue_weights, cues = _cross_fit(_ridge, lambda w, rows: rows @ w, cue_rows, targets)

    progress(0.3, "learning sentence scores")
    rows = list(map(Features.of_sentences, papers, rates, cues))
    learn = partial(_boost, rounds=settings.rounds)
    sentences, scores = _cross_fit(partial(learn, "regression"), _predict, rows, targets)

    progress(0.6, "learning what abstracts hold")
    of_grams = partial(Features.of_grams, shortlist=settings.shortlist)
    columns, by_paper = zip(*map(of_grams, papers, rates, scores), strict=True)
    counts = [used[kept] for used, kept in zip(uses, columns, strict=True)]
    held = [count > 0 for count in counts]
    # Half of these million rows teach almost as much as all, so two folds will do.
    chance, chances = _cross_fit(partial(learn, "binary"), _predict, by_paper, held, folds=2)
    further = np.concatenate(counts)[np.concatenate(held)] - 1
    repeated = [rows[kept] for rows, kept in zip(by_paper, held, strict=True)]
    trees = Trees(
        history,
        cue_weights,
        sentences,
        chance,
        repeats=_boost("poisson", repeated, further, settings.rounds // 3 + 1),
        abstract_length=float(np.median([len(words.ids) for words in abstracts])),
        shortlist=settings.shortlist,
    )
    grams = [paper.index.grams[kept] for paper, kept in zip(papers, columns, strict=True)]
    return trees, list(map(trees.expect, scores, grams, by_paper, chances))


def _cross_fit(
    learn: Callable[[list[Floats], Floats], Model],
    predict: Callable[[Model, Floats], Floats],
    rows: Sequence[Floats],
    targets: Sequence[Floats | Bools],
    folds: int = 4,
) -> tuple[Model, list[Floats]]:
    """A model of all papers, and each paper's predictions by a model that never saw it."""

    def without(fold: int | None) -> Model:
        kept = [n for n in range(len(rows)) if n % folds != fold]
        return learn([rows[n] for n in kept], np.concatenate([targets[n] for n in kept]))

    # A model on each core is twice as fast as two cores on each model.
    jobs = map(delayed(without), [None, *range(min(folds, len(rows)))])
    whole, *models = Parallel(n_jobs=-1, prefer="threads")(jobs)
    return whole, [predict(models[n % folds], paper) for n, paper in enumerate(rows)]


def _cue_rows(index: GramIndex, history: History) -> sparse.csr_array:
    cells = index.counts.tocoo()
    columns = positions_in(history.grams, index.grams).astype(np.int32)[cells.col]
    known = columns >= 0
    values = (1 / np.sqrt(2 * index.lengths[cells.row[known]])).astype(np.float32)
    shape = len(index.lengths), len(history.grams)
    return sparse.csr_array((values, (cells.row[known], columns[known])), shape=shape)


def _ridge(rows: list[sparse.csr_array], targets: Floats) -> Floats:
    weights: Floats = lsqr(
        sparse.vstack(rows), targets - targets.mean(), damp=np.sqrt(_RIDGE), iter_lim=20
    )[0]
    return weights.astype(np.float32)


def _boost(
    objective: str, by_paper: list[Floats], targets: Floats, rounds: int
) -> lightgbm.Booster:
    rows = np.vstack(by_paper)
    parameters = {
        "objective": objective,
        "learning_rate": min(0.3, 20 / rounds),
        "num_leaves": 63,
        "min_data_in_leaf": int(np.clip(len(rows) // 100, 1, 200)),
        "feature_fraction": 0.5,
        "lambda_l2": 10,
        "max_bin": 63,
        "deterministic": True,
        "num_threads": max(1, cpu_count() // 3),
        "force_col_wise": True,
        "verbosity": -1,
    }
    return lightgbm.train(parameters, lightgbm.Dataset(rows, targets.astype(np.float32)), rounds)


def _predict(booster: lightgbm.Booster, rows: Floats) -> Floats:
    # One paper is too little work for a second thread, which only spins on a busy machine.
    return np.asarray(booster.predict(rows, num_threads=1), np.float32)
