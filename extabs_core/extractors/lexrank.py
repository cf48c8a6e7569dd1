"""LexRank (Erkan and Radev 2004), as a few sparse products."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy import sparse

from extabs_core.arrays import Floats, Ints
from extabs_core.text.likeness import FUNCTION_WORDS
from extabs_core.text.terms import Grams, rough_unigrams

THRESHOLD = 0.1
_LEAST_CHANGE = 0.1
_BLOCK = 1024
# What NLTK splits words at. Of the rest, sumy keeps the tokens that are letters and hyphens.
_SUMY_BREAKS = re.compile(
    r"[;@#$%&?!*()\[\]{}<>\"“”‘’«»`]|[,:](?!\d)|--|\.\.+|'s?(?!\w)|\.(?=\W*$)"
)
_SUMY_WORD = re.compile(r"(?<!\S)[^\W\d_](?:[^\W\d_]|['-])*+(?!\S)")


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
    vectors = tf_idf(_sumy_words(sentences), lambda holders: np.log(len(sentences) / (1 + holders)))
    links = sparse.vstack(list(_links(vectors)), format="csr", dtype=np.float64)
    degrees = np.diff(links.indptr).clip(min=1)
    ranks, change = np.full(len(sentences), 1 / len(sentences)), 1.0
    while change > _LEAST_CHANGE:
        following = links @ (ranks / degrees)
        following /= np.linalg.norm(following) or 1
        ranks, change = following, float(np.linalg.norm(following - ranks))
    return ranks


def _links(vectors: sparse.csr_array) -> Iterator[sparse.csr_array]:
    """A block of rows at a time keeps a thesis in little memory."""
    columns = vectors.T.tocsr()
    for start in range(0, vectors.shape[0], _BLOCK):
        cosines = vectors[start : start + _BLOCK] @ columns
        cosines.data = cosines.data > THRESHOLD
        cosines.eliminate_zeros()
        yield cosines


def _sumy_words(sentences: Sequence[str]) -> Grams:
    words = [_SUMY_WORD.findall(_SUMY_BREAKS.sub(" ", one.lower())) for one in sentences]
    known: dict[str, int] = {}
    ids: Ints = np.array([known.setdefault(word, len(known)) for one in words for word in one], int)
    return Grams(ids, np.repeat(np.arange(len(words)), list(map(len, words))), len(words))
