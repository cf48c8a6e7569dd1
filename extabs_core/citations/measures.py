"""How good some predictions are."""

import numpy as np

from extabs_core.arrays import Floats
from extabs_core.evaluation.scores import bootstrap_means
from extabs_core.store.record import Value

MOST_CITED_SHARE = 50 / 1474
"""The published experiment left out 50 of its 1,474 test papers."""


class Errors(Value):
    """Means over the seeds. The first three are of log(value + 1)."""

    r2: float
    mse: float
    mae: float
    raw_mae: float
    raw_mae_without_highest: float
    spread: dict[str, float]
    """The standard deviation of each over the seeds."""
    r2_interval: tuple[float, float]
    """The 95% bootstrap interval over the papers."""
    papers: int

    def with_spread(self, measure: str, digits: int) -> str:
        return f"{getattr(self, measure):.{digits}f} ±{self.spread[measure]:.{digits}f}"


def errors_of(predictions: Floats, values: Floats) -> Errors:
    """`predictions` are of log(value + 1), one row a seed."""
    logs = np.log1p(values)
    squared, raw = np.square(predictions - logs), np.abs(to_values(predictions) - values)
    usual = np.argsort(values, kind="stable")[: round(len(values) * (1 - MOST_CITED_SHARE))]
    by_seed = {
        "r2": 1 - squared.mean(axis=1) / logs.var(),
        "mse": squared.mean(axis=1),
        "mae": np.abs(predictions - logs).mean(axis=1),
        "raw_mae": raw.mean(axis=1),
        "raw_mae_without_highest": raw[:, usual].mean(axis=1),
    }
    error, mean, square = bootstrap_means(np.stack([squared.mean(axis=0), logs, logs**2], 1)).T
    low, high = np.percentile(1 - error / (square - mean**2).clip(min=1e-9), [2.5, 97.5]).round(4)
    return Errors(
        **{name: seeds.mean().round(4) for name, seeds in by_seed.items()},
        spread={name: seeds.std().round(4) for name, seeds in by_seed.items()},
        r2_interval=(low, high),
        papers=len(values),
    )


def to_values(predictions: Floats) -> Floats:
    values: Floats = np.expm1(predictions.clip(min=0))
    return values
