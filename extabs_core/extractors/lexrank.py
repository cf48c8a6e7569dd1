"""LexRank (Erkan and Radev 2004), as a few sparse products."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from extabs_core.arrays import Floats
from extabs_core.text.likeness import FUNCTION_WORDS
from extabs_core.text.terms import Grams, rough_unigrams

THRESHOLD = 0.1
_BLOCK = 1024


def tf_idf(words: Grams, least_idf: float = 0.0) -> sparse.csr_array:
    """A unit vector for each sentence, with the sentences of the paper as the documents."""
    vocabulary, column = np.unique(words.ids, return_inverse=True)
    vectors = sparse.csr_array(
        (np.ones(len(column), np.float32), (words.sentence_of, column)),
        shape=(words.sentence_count, len(vocabulary)),
    )
    holders = np.bincount(vectors.indices, minlength=len(vocabulary))
    vectors.data *= least_idf + np.log((1 + words.sentence_count) / holders)[vectors.indices]
    norms = np.sqrt(vectors.power(2).sum(axis=1))
    vectors.data /= np.repeat(norms, np.diff(vectors.indptr))
    return vectors


def lexrank(sentences: Sequence[str]) -> Floats:
    """Each sentence's share of the links between sentences that are alike.

    The graph is undirected, so the power iteration converges to the degrees: counting them gives
    the same ranking, and a block of rows at a time keeps a thesis in little memory.
    """
    words = rough_unigrams(sentences).without(rough_unigrams(list(FUNCTION_WORDS)).ids)
    vectors = tf_idf(words, least_idf=1.0)
    columns = vectors.T.tocsr()
    degrees = np.concatenate(
        [
            ((vectors[start : start + _BLOCK] @ columns) > THRESHOLD).sum(axis=1)
            for start in range(0, words.sentence_count, _BLOCK)
        ]
    )
    shares: Floats = degrees / max(degrees.sum(), 1)
    return shares
