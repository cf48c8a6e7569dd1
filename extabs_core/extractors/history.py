"""How often each n-gram of a body reached the abstract, in the training papers."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from extabs_core.arrays import Floats, Ints
from extabs_core.text.terms import positions_in

_FEWEST_PAPERS = 2


@dataclass(frozen=True)
class History:
    grams: Ints
    tallies: Floats
    """By gram: the bodies that hold it, the abstracts that then do, and its uses in those."""

    @classmethod
    def of(cls, grams: Sequence[Ints], abstract_uses: Sequence[Ints]) -> "History":
        vocabulary, papers = np.unique(np.concatenate(grams), return_counts=True)
        vocabulary = vocabulary[papers >= _FEWEST_PAPERS]
        tallies = np.zeros((len(vocabulary), 3), np.float32)
        for held, uses in zip(grams, abstract_uses, strict=True):
            rows = positions_in(vocabulary, held)
            tallies[rows[rows >= 0]] += _tally(uses)[rows >= 0]
        return cls(vocabulary, tallies)

    def rates(self, grams: Ints, own_uses: Ints | None = None) -> Floats:
        """For each gram: log papers, the rate of reaching the abstract, and its uses there.

        A training paper passes `own_uses`, so that it sees only what other papers did.
        """
        rows = positions_in(self.grams, grams)
        tallies = np.zeros((len(grams), 3), np.float32)
        tallies[rows >= 0] = self.tallies[rows[rows >= 0]]
        if own_uses is not None:
            tallies -= _tally(own_uses)
        tallies[tallies[:, 0] < _FEWEST_PAPERS] = 0
        bodies, abstracts, uses = tallies.T
        # Rounded, or the trees could undo the leaving out and read the paper's own label.
        rate = _coarse((abstracts + 0.25) / (bodies + 5))
        return np.stack([np.log1p(bodies).round(1), rate, _coarse((uses + 1) / (abstracts + 1))])


def _tally(uses: Ints) -> Floats:
    return np.stack([np.ones(len(uses)), uses > 0, uses], axis=1).astype(np.float32)


def _coarse(values: Floats) -> Floats:
    return np.exp(np.log(values).round(1))
