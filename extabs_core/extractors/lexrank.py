"""LexRank (Erkan and Radev 2004), as a few sparse products."""

import numpy as np
from scipy import sparse

from extabs_core.arrays import Floats
from extabs_core.text.terms import Grams

THRESHOLD = 0.1
_BLOCK = 1024


def tf_idf(words: Grams) -> sparse.csr_array:
    """A unit vector for each sentence, with the sentences of the paper as the documents."""
    vocabulary, column = np.unique(words.ids, return_inverse=True)
    vectors = sparse.csr_array(
        (np.ones(len(column), np.float32), (words.sentence_of, column)),
        shape=(words.sentence_count, len(vocabulary)),
    )
    holders = np.bincount(vectors.indices, minlength=len(vocabulary))
    vectors.data *= np.log((1 + words.sentence_count) / holders)[vectors.indices]
    norms = np.sqrt(vectors.power(2).sum(axis=1))
    vectors.data /= np.repeat(norms, np.diff(vectors.indptr))
    return vectors


def lexrank(words: Grams) -> Floats:
    """Each sentence's share of the links between sentences that are alike.

    The graph is undirected, so the power iteration converges to the degrees: counting them gives
    the same ranking, and a block of rows at a time keeps a thesis in little memory.
    """
    vectors = tf_idf(words)
    columns = vectors.T.tocsr()
    degrees = np.concatenate(
        [
            ((vectors[start : start + _BLOCK] @ columns) > THRESHOLD).sum(axis=1)
            for start in range(0, words.sentence_count, _BLOCK)
        ]
    )
    shares: Floats = degrees / max(degrees.sum(), 1)
    return shares
