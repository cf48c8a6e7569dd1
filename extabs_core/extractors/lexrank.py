"""LexRank (Erkan and Radev 2004), as a few matrix products."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy import sparse

from extabs_core.arrays import Bools, Floats, Ints
from extabs_core.text.likeness import FUNCTION_WORDS
from extabs_core.text.sumy_words import sumy_words
from extabs_core.text.terms import Grams, rough_unigrams

THRESHOLD = 0.1
_LEAST_CHANGE = 0.1
_BLOCK = 400


def tf_idf(words: Grams, idf: Callable[[Ints], Floats] | None = None) -> sparse.csr_array:
    """A unit vector for each sentence, with the sentences of the paper as the documents."""
    vocabulary, column = np.unique(words.ids, return_inverse=True)
    vectors = sparse.csr_array(
        (np.ones(len(column), np.float32), (words.sentence_of, column)),
        shape=(words.sentence_count, len(vocabulary)),
    )
    holders = np.bincount(vectors.indices, minlength=len(vocabulary))
    weights = idf(holders) if idf else np.log((1 + words.sentence_count) / holders)
    vectors.data *= weights[vectors.indices]
    norms = np.sqrt(vectors.power(2).sum(axis=1)).clip(min=1e-12)
    vectors.data /= np.repeat(norms, np.diff(vectors.indptr))
    return vectors


def lexrank(sentences: Sequence[str]) -> Floats:
    """Each sentence's share of the links between sentences that are alike.

    The graph is undirected, so the power iteration converges to the degrees: counting them gives
    the same ranking.
    """
    words = rough_unigrams(sentences).without(rough_unigrams(list(FUNCTION_WORDS)).ids)
    vectors = tf_idf(words, lambda holders: 1 + np.log((1 + len(sentences)) / holders))
    degrees = np.concatenate([block.sum(axis=1) for block in _links(vectors)])
    shares: Floats = degrees / max(degrees.sum(), 1)
    return shares


def published_lexrank(sentences: Sequence[str]) -> Floats:
    """As sumy has it: whole words, function words too, and an iteration that stops early."""
    vectors = tf_idf(sumy_words(sentences), lambda holders: np.log(len(sentences) / (1 + holders)))
    size = len(sentences)
    cells = [np.flatnonzero(block) + n * _BLOCK * size for n, block in enumerate(_links(vectors))]
    sources, targets = np.divmod(np.concatenate(cells), size)
    degrees = np.bincount(sources)
    ranks, change = np.full(size, 1 / size), 1.0
    while change > _LEAST_CHANGE:
        following = np.bincount(targets, ranks[sources] / degrees[sources], size).astype(float)
        following /= np.linalg.norm(following) or 1
        ranks, change = following, float(np.linalg.norm(following - ranks))
    return ranks


def _links(vectors: sparse.csr_array) -> Iterator[Bools]:
    """Which sentences are alike, a block of rows at a time, so a thesis takes little memory."""
    for start in range(0, vectors.shape[0], _BLOCK):
        block = vectors[start : start + _BLOCK] if vectors.shape[0] > _BLOCK else vectors
        yield (vectors @ block.T.toarray(order="C")).T > THRESHOLD
