"""Expected coverage: the ROUGE that a text is likely to score against an abstract not yet seen.

It settles redundancy and length in one rule, and it can judge any text, generated text too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from extabs_core.arrays import Floats, Ints
from extabs_core.text.terms import positions_in, unigrams

_MOST_REPEATS = 16


@dataclass(frozen=True)
class Expectation:
    """What a paper's abstract probably holds."""

    grams: Ints
    """Unigram and bigram ids, sorted."""
    chance: Floats
    """That the abstract holds each of them."""
    repeats: Floats
    """How many more times, on average, if it does."""
    length: float
    """The abstract's likely length in tokens."""

    @classmethod
    def from_row(cls, row: dict[str, Any] | None) -> "Expectation | None":
        if row is None:
            return None
        chance, repeats = (np.array(row[name], np.float32) for name in ("chance", "repeats"))
        return cls(np.array(row["grams"], np.int64), chance, repeats, row["length"])

    def expected_matches(self) -> Floats:
        """Cell (g, k) is how many matches k uses of gram g are expected to earn."""
        # The repeats are Poisson: each further use pays while the abstract has one left.
        steps = self.repeats[:, None] / np.arange(1, _MOST_REPEATS - 1)
        exactly = np.exp(-self.repeats[:, None]) * np.cumprod(
            np.insert(steps, 0, 1, axis=1), axis=1
        )
        at_least = 1 - np.cumsum(np.insert(exactly, 0, 0, axis=1), axis=1)
        return np.cumsum(np.insert(self.chance[:, None] * at_least, 0, 0, axis=1), axis=1)


class Coverage:
    """Expected ROUGE-1 + ROUGE-2 F1 of any choice among some sentences."""

    def __init__(self, expectation: Expectation, sentences: Sequence[str]) -> None:
        words = unigrams(sentences)
        pairs = words.bigrams()
        gram = positions_in(expectation.grams, np.concatenate([words.ids, pairs.ids]))
        sentence = np.concatenate([words.sentence_of, pairs.sentence_of])
        known = gram >= 0
        _, first, self._uses = np.unique(
            (sentence * len(expectation.grams) + gram)[known], return_index=True, return_counts=True
        )
        self._gram, self._sentence = gram[known][first], sentence[known][first]
        self._matches = expectation.expected_matches()
        self._lengths = words.lengths
        self._abstract_length = float(expectation.length)

    def with_each(self, chosen: Sequence[int]) -> tuple[float, Floats]:
        """The value of `chosen`, and its value with each sentence added."""
        taken = np.zeros(len(self._lengths), dtype=bool)
        taken[list(chosen)] = True
        used = np.bincount(self._gram, self._uses * taken[self._sentence], len(self._matches))
        used = used.astype(int).clip(max=_MOST_REPEATS)
        earned = self._matches[np.arange(len(used)), used]
        more = (used[self._gram] + self._uses).clip(max=_MOST_REPEATS)
        gains = self._matches[self._gram, more] - earned[self._gram]
        totals = earned.sum() + np.bincount(self._sentence, gains, len(taken))
        length = self._abstract_length + self._lengths[taken].sum()
        return float(2 * earned.sum() / length), 2 * totals / (length + self._lengths)
