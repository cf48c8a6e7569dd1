"""ROUGE between every sentence of an abstract and every sentence of its paper, all at once."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from extabs_core.arrays import Floats, Ints
from extabs_core.text.terms import Grams, positions_in, unigrams

_LOW_BITS = 0xFFFF


class Shared:
    """How often each of the abstract's n-grams occurs in each sentence, for one n."""

    def __init__(self, abstract: Grams, body: Grams) -> None:
        self.abstract, self.body = abstract, body
        self.vocabulary, self.abstract_words = np.unique(abstract.ids, return_inverse=True)
        self.body_words = _positions_of_few(self.vocabulary, body.ids)
        self.in_abstract = self._counts(abstract, self.abstract_words)
        self.in_body = self._counts(body, self.body_words)

    @cached_property
    def in_whole_abstract(self) -> Ints:
        return np.bincount(self.abstract_words, minlength=len(self.vocabulary)).astype(np.int32)

    def pair_f1(self) -> Floats:
        matches = np.zeros((self.abstract.sentence_count, self.body.sentence_count), np.int32)
        for row, counts in zip(matches, self.in_abstract.T, strict=True):
            (held,) = counts.nonzero()
            np.minimum(self.in_body[held], counts[held, None]).sum(0, np.int32, out=row)
        return self.f1(matches)

    def f1(self, matches: Ints) -> Floats:
        lengths: Ints = np.maximum(self.abstract.lengths[:, None] + self.body.lengths, 1)
        return 2 * matches / lengths

    def share_in_abstract(self) -> Floats:
        """For each body sentence, the share of its n-grams that the abstract holds."""
        held: Ints = np.minimum(self.in_body, self.in_whole_abstract[:, None]).sum(axis=0)
        return held / np.maximum(self.body.lengths, 1)

    def _counts(self, grams: Grams, words: Ints) -> Ints:
        shape = len(self.vocabulary), grams.sentence_count
        cells = (words * grams.sentence_count + grams.sentence_of)[words >= 0]
        return np.bincount(cells, minlength=shape[0] * shape[1]).astype(np.int32).reshape(shape)


class Overlap:
    def __init__(
        self, abstract: Sequence[str], body: Sequence[str], *, markers: bool = False
    ) -> None:
        abstract_words = unigrams(abstract, markers=markers)
        body_words = unigrams(body, markers=markers)
        self.unigrams = Shared(abstract_words, body_words)
        self.bigrams = Shared(abstract_words.bigrams(), body_words.bigrams())

    def pair_scores(self) -> Floats:
        """The F1 of ROUGE-1, -2 and -L, each as abstract sentences by body sentences."""
        shared = self.unigrams
        common = cdist(
            _as_strings(shared.abstract, shared.abstract_words),
            _as_strings(shared.body, shared.body_words),
            scorer=LCSseq.similarity,
        )
        return np.stack([shared.pair_f1(), self.bigrams.pair_f1(), shared.f1(common)])


def _positions_of_few(vocabulary: Ints, ids: Ints) -> Ints:
    """Most of a paper's n-grams are not the abstract's, which their low bits show at once."""
    possible = np.zeros(_LOW_BITS + 1, bool)
    possible[vocabulary & _LOW_BITS] = True
    candidates = np.flatnonzero(possible[ids & _LOW_BITS])
    positions = np.full(len(ids), -1)
    positions[candidates] = positions_in(vocabulary, ids[candidates])
    return positions


def _as_strings(grams: Grams, words: Ints) -> list[str]:
    # A word that the abstract lacks is in no common subsequence, so it can be left out.
    known = words >= 0
    text = words[known].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    ends = np.searchsorted(grams.sentence_of[known], np.arange(grams.sentence_count + 1))
    return [text[start:end] for start, end in pairwise(ends.tolist())]
