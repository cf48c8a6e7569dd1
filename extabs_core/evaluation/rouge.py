"""ROUGE F1 of one summary, equal to `rouge-score`'s with stemming."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from extabs_core.arrays import Ints
from extabs_core.text.terms import Grams, pair_ids, unigrams


class Rouge(NamedTuple):
    """From 0 to 100."""

    rouge1: float
    rouge2: float
    rougeL: float  # noqa: N815 - the names that every other tool prints
    rougeLsum: float  # noqa: N815

    @property
    def overall(self) -> float:
        """The one figure by which systems are compared."""
        return (self.rouge1 + self.rouge2 + self.rougeLsum) / 3


def rouge(prediction: Sequence[str], reference: Sequence[str], *, markers: bool = False) -> Rouge:
    """Both are lists of sentences, which only ROUGE-Lsum tells apart."""
    ours, theirs = unigrams(prediction, markers=markers), unigrams(reference, markers=markers)
    if not len(ours.ids) or not len(theirs.ids):
        return Rouge(0.0, 0.0, 0.0, 0.0)
    words = len(ours.ids) + len(theirs.ids)
    return Rouge(
        200 * _common(ours.ids, theirs.ids) / words,
        200 * _common(pair_ids(ours.ids), pair_ids(theirs.ids)) / max(words - 2, 1),
        200 * LCSseq.similarity(ours.ids.tolist(), theirs.ids.tolist()) / words,
        200 * _union_lcs(ours, theirs) / words,
    )


def _common(ours: Ints, theirs: Ints) -> int:
    return (Counter(ours.tolist()) & Counter(theirs.tolist())).total()


def _union_lcs(ours: Grams, theirs: Grams) -> int:
    our_sentences = _sentences(ours)
    hits = [
        reference[index]
        for reference in _sentences(theirs)
        for index in {i for sentence in our_sentences for i in _lcs_positions(reference, sentence)}
    ]
    return _common(ours.ids, np.array(hits, dtype=np.int64))


def _sentences(grams: Grams) -> list[list[int]]:
    return [part.tolist() for part in np.split(grams.ids, np.cumsum(grams.lengths)[:-1])]


def _lcs_positions(reference: Sequence[int], candidate: Sequence[int]) -> list[int]:
    """One longest common subsequence. Ties break as in `rouge-score`, since the union shows them.

    Each row of the usual table is one integer, whose bit j is 0 where the row rises at column j.
    """
    columns_of: dict[int, int] = {}
    for column, word in enumerate(candidate):
        columns_of[word] = columns_of.get(word, 0) | 1 << column
    rows = [everything := (1 << len(candidate)) - 1]
    for word in reference:
        matches = rows[-1] & columns_of.get(word, 0)
        rows.append(((rows[-1] + matches) | (rows[-1] - matches)) & everything)

    def length(row: int, column: int) -> int:
        return column - (rows[row] & (1 << column) - 1).bit_count()

    positions, row, column = [], len(reference), len(candidate)
    while row and column:
        if reference[row - 1] == candidate[column - 1]:
            row, column = row - 1, column - 1
            positions.append(row)
        elif length(row, column - 1) > length(row - 1, column):
            column -= 1
        else:
            row -= 1
    return positions
