"""The models of the study behind one interface, and their cross-validation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Protocol

import numpy as np

from extabs_core.arrays import Floats, at
from extabs_core.citations.targets import Target
from extabs_core.errors import InputError, require_extra
from extabs_core.settings.base import Group
from extabs_core.settings.studies import GruSettings
from extabs_core.training.context import Progress


class Fitted(Protocol):
    def predict(self, papers: Sequence[Any]) -> Floats:
        """log(value + 1) for each paper."""


Fit = Callable[[Sequence[Any], Floats, int], Fitted]
"""From each paper's features, its log(value + 1), and a seed."""


class Learner(Group):
    kind: Literal["schubert", "tf-idf", "year", "mean"]
    gru: GruSettings = GruSettings()
    cited_years: bool = False
    """Whether `tf-idf` weighs the years in a text apart from its words."""

    @property
    def fit(self) -> Fit:
        if self.kind == "schubert":
            require_extra("models", "torch")
            from extabs_core.citations import schubert

            return partial(schubert.fit, settings=self.gru)
        if self.kind == "tf-idf":
            from extabs_core.citations import tfidf

            return tfidf.fit
        return _fit_years if self.kind == "year" else lambda _, values, seed: _Line(values.mean())


def cross_validate(
    fit: Fit, papers: Sequence[Any], targets: Sequence[Target], seeds: int, progress: Progress
) -> Floats:
    """For each seed, each tested paper's prediction by a model that never saw it."""
    values, folds = log_values(targets), np.array([target.fold for target in targets])
    jobs = [(seed, fold) for seed in range(seeds) for fold in sorted(set(folds) - {None})]
    predictions = np.full((seeds, len(targets)), np.nan)
    for done, (seed, fold) in enumerate(jobs):
        progress(done / len(jobs), f"seed {seed + 1} of {seeds}, fold {fold + 1}")
        training, tested = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        model = fit(at(papers, training), values[training], seed)
        predictions[seed, tested] = model.predict(at(papers, tested))
    return predictions


def log_values(targets: Sequence[Target]) -> Floats:
    return np.log1p([target.value for target in targets])


@dataclass(frozen=True)
class _Line:
    """A paper with no year gets the mean."""

    mean: float
    slope: float = 0.0
    mean_year: float = 0.0

    def predict(self, papers: Sequence[float | None]) -> Floats:
        years: Floats = np.nan_to_num(np.array(papers, float) - self.mean_year)
        return self.mean + self.slope * years


def _fit_years(papers: Sequence[float | None], values: Floats, seed: int) -> _Line:
    years = np.array(papers, float)
    known = np.isfinite(years)
    if len(set(years[known])) < 2:
        raise InputError("The papers have no years that differ. Set citations.target.year_column.")
    slope = np.polyfit(years[known], values[known], 1)[0]
    return _Line(values[known].mean(), slope, years[known].mean())
