"""What the trees know of a sentence, and of an n-gram. Nothing here comes from the abstract."""

from functools import cached_property

import numpy as np
from scipy import sparse

from extabs_core.arrays import Floats, Ints
from extabs_core.corpus.paper import Body
from extabs_core.corpus.structure import Role
from extabs_core.extractors.index import GramIndex
from extabs_core.extractors.lexrank import tf_idf
from extabs_core.text.terms import unigrams

_MOST_COMPARED = 200


class Features:
    def __init__(self, body: Body) -> None:
        self.body = body
        words = unigrams(body.sentences)
        self.index = GramIndex(words)
        self._similarities = _similarities(body, tf_idf(words))
        self._in_title = self.index.uses_in(unigrams([body.title])) > 0

    def of_sentences(self, rates: Floats, cues: Floats) -> Floats:
        """One row a sentence, given its grams' history and its score for cue phrases."""
        body, index = self.body, self.index
        by_role = self._uses_by_role()
        uses = by_role.sum(axis=0)
        rare = 1 / (1 + rates[0])
        of_grams = [
            np.log(uses),
            uses > 1,
            self._sections_holding > 2,
            self._in_title,
            by_role[Role.INTRODUCTION] > 1,
            by_role[Role.CONCLUSION] > 0,
            (by_role[Role.INTRODUCTION] > 0) & (by_role[Role.CONCLUSION] > 0),
            rates[0],
            rates[1],
            rates[1] * np.log1p(uses),
            rare * np.log(uses),
        ]
        columns = [
            *_positions(body),
            *_surface(body),
            *self._similarities,
            *(mean for values in of_grams for mean in index.means(values)),
            index.lengths,
            cues,
            *_neighbours(cues),
            *_neighbours(self._similarities[0]),
        ]
        return np.stack(columns, axis=1, dtype=np.float32)

    def of_grams(self, rates: Floats, scores: Floats, shortlist: int) -> tuple[Ints, Floats]:
        """The grams of the best sentences, as columns of the index, and one row for each."""
        index, count = self.index, len(scores)
        ranks = np.argsort(np.argsort(-scores, kind="stable"))
        grams = np.flatnonzero(index.uses(ranks < shortlist))
        by_role = self._uses_by_role()
        uses = by_role.sum(axis=0)
        relative = scores.clip(min=0) / max(scores.max(), 1e-6)
        weighted = index.uses(relative**4)
        holders = index.counts.tocsc()
        first, last = holders.indices[holders.indptr[:-1]], holders.indices[holders.indptr[1:] - 1]
        best = np.maximum.reduceat(scores[holders.indices], holders.indptr[:-1])
        of_words = [uses, weighted, rates[0], rates[1]]
        # How much of the gram's best sentence is likely to reach the abstract word for word.
        phrasing = index.means(np.minimum(weighted, 2) * (uses > 1))[1]
        columns = [
            index.is_bigram,
            self._in_title,
            self._sections_holding,
            *by_role[1:],
            *rates,
            uses,
            uses / index.lengths.sum(),
            weighted,
            index.uses(relative**8),
            index.uses(scores) / uses,
            index.uses(ranks < 5),
            index.uses(ranks < 15),
            index.uses(ranks < shortlist),
            best,
            np.minimum.reduceat(ranks[holders.indices], holders.indptr[:-1]),
            np.maximum.reduceat(phrasing[holders.indices], holders.indptr[:-1]),
            first,
            first / count,
            count - last,
            *(values[part] for values in of_words for part in index.parts),
            *(uses / uses[part] for part in index.parts),
            *(weighted / (weighted[part] + 1e-3) for part in index.parts),
        ]
        of_paper = [scores.max(), np.sort(scores)[-10:].mean(), (relative**4).sum(), count]
        rows = np.stack([column[grams] for column in columns], axis=1, dtype=np.float32)
        return grams, np.hstack([rows, np.tile(np.array(of_paper, np.float32), (len(grams), 1))])

    def _uses_by_role(self) -> Floats:
        return self.index.uses(self.body.role_of[:, None] == np.arange(len(Role))).T

    @cached_property
    def _sections_holding(self) -> Ints:
        cells = self.index.counts.tocoo()
        width = len(self.index.grams)
        held = np.unique(self.body.section_of[cells.row] * width + cells.col)
        return np.bincount(held % max(width, 1), minlength=width).astype(np.int32)


def _positions(body: Body) -> list[Floats | Ints]:
    count, section = len(body.sentences), body.section_of
    place = np.arange(count)
    sizes = np.bincount(section)
    within = place - (np.cumsum(sizes) - sizes)[section]
    return [
        body.role_of,
        place,
        count - place,
        place / count,
        section,
        len(sizes) - section,
        sizes[section],
        within,
        sizes[section] - within,
        within / sizes[section],
    ]


def _surface(body: Body) -> Floats:
    return np.array(
        [
            (
                sentence.count("("),
                sentence.count("[") + sentence.count("="),
                sentence.count(","),
                sentence.count("%"),
                sentence.endswith("."),
                len(sentence) / (sentence.count(" ") + 1),
                1 - len(sentence.encode("ascii", "ignore")) / len(sentence),
            )
            for sentence in body.sentences
        ]
    ).T


def _similarities(body: Body, vectors: sparse.csr_array) -> list[Floats]:
    """To the whole paper; then the mean and the best to the introduction and to the conclusion."""
    columns = [vectors @ vectors.mean(axis=0)]
    for role in (Role.INTRODUCTION, Role.CONCLUSION):
        part = np.flatnonzero(body.role_of == role)[:_MOST_COMPARED]
        cosines = (vectors @ vectors[part].T).toarray()
        cosines[part, np.arange(len(part))] = 0
        columns += [cosines.sum(axis=1) / max(len(part), 1), cosines.max(axis=1, initial=0)]
    return [*columns, columns[0] / max(columns[0].max(), 1e-9)]


def _neighbours(values: Floats) -> list[Floats]:
    padded = np.pad(values, 1)
    return [padded[:-2], padded[2:]]
