"""A system's scores over many papers: plain means, with seeded bootstrap intervals."""

from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel, ConfigDict

from extabs_core.arrays import Floats
from extabs_core.evaluation.rouge import Rouge

RESAMPLES = 2000
_SEED = 0


class Scores(BaseModel):
    """Mean ROUGE F1, from 0 to 100."""

    model_config = ConfigDict(frozen=True)

    rouge1: float
    rouge2: float
    rougeL: float  # noqa: N815
    rougeLsum: float  # noqa: N815
    intervals: dict[str, tuple[float, float]]
    """The 95% interval of each mean."""
    papers: int
    empty: int
    """How many predictions had no words. They score 0."""
    signature: str

    def with_interval(self, measure: str) -> str:
        low, high = self.intervals[measure]
        return f"{getattr(self, measure):.1f} ±{(high - low) / 2:.1f}"


def mean_scores(papers: Sequence[Rouge], *, empty: int = 0, markers: bool = False) -> Scores:
    # Sorted, so that the papers' order cannot move an interval.
    values = np.array(sorted(papers))
    bounds = np.percentile(bootstrap_means(values), [2.5, 97.5], axis=0).T.round(4)
    return Scores(
        **dict(zip(Rouge._fields, values.mean(axis=0).round(4).tolist(), strict=True)),
        intervals=dict(zip(Rouge._fields, bounds.tolist(), strict=True)),
        papers=len(papers),
        empty=empty,
        signature=signature(markers=markers),
    )


def bootstrap_means(values: Floats) -> Floats:
    rng = np.random.default_rng(_SEED)
    draws = (rng.integers(len(values), size=len(values)) for _ in range(RESAMPLES))
    return np.array([values[draw].mean(axis=0) for draw in draws])


def signature(*, markers: bool = False) -> str:
    """Names every setting that moves a score."""
    return (
        "rouge:f1|tokenizer:rouge-score|stemming:on|lsum:sentences"
        f"|markers:{'counted' if markers else 'ignored'}|mean:plain"
        f"|bootstrap:{RESAMPLES}|seed:{_SEED}|version:1"
    )
