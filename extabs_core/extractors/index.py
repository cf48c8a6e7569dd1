"""Which n-grams each sentence of a paper holds."""

from functools import cached_property

import numpy as np
from scipy import sparse

from extabs_core.arrays import Bools, Floats, Ints
from extabs_core.text.terms import Grams, positions_in


class GramIndex:
    """A sparse table of sentences by the paper's own unigrams and bigrams."""

    def __init__(self, words: Grams) -> None:
        pairs = words.bigrams()
        self.lengths = words.lengths
        self.grams, column = np.unique(np.concatenate([words.ids, pairs.ids]), return_inverse=True)
        row = np.concatenate([words.sentence_of, pairs.sentence_of])
        self.counts = sparse.csr_array(
            (np.ones(len(row), np.float32), (row.astype(np.int32), column.astype(np.int32))),
            shape=(words.sentence_count, len(self.grams)),
        )
        word_columns, pair_columns = np.split(column, [len(words.ids)])
        inside = words.sentence_of[1:] == words.sentence_of[:-1]
        self.parts: Ints = np.tile(np.arange(len(self.grams), dtype=np.int32), (2, 1))
        """The columns of each gram's first and last word."""
        self.parts[:, pair_columns] = word_columns[:-1][inside], word_columns[1:][inside]

    @cached_property
    def is_bigram(self) -> Bools:
        is_bigram: Bools = self.parts[0] != np.arange(len(self.grams))
        return is_bigram

    def uses(self, sentence_weights: Floats | Bools) -> Floats:
        """How often each gram is used, with each sentence weighted."""
        uses: Floats = self.counts.T @ sentence_weights.astype(np.float32)
        return uses

    def uses_in(self, words: Grams) -> Ints:
        """How often each gram is used in another text."""
        columns = positions_in(self.grams, np.concatenate([words.ids, words.bigrams().ids]))
        return np.bincount(columns[columns >= 0], minlength=len(self.grams))

    def means(self, gram_values: Floats | Bools) -> list[Floats]:
        """Each sentence's mean value over its unigrams, and over its bigrams."""
        return [
            self.counts @ (gram_values * order) / np.maximum(self.lengths - shorter, 1)
            for shorter, order in enumerate([~self.is_bigram, self.is_bigram])
        ]
