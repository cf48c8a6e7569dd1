"""What ROUGE does not see: length, repetition, novelty and unsupported terms."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extabs_core.corpus.paper import Body, count_words
from extabs_core.text.grounding import Vocabulary
from extabs_core.text.likeness import Likeness
from extabs_core.text.terms import unigrams


class Quality(NamedTuple):
    words: float
    repetition: float
    """The percentage of sentences that say again what an earlier one said."""
    novel_bigrams: float
    """The percentage of word pairs that the paper does not hold."""
    unsupported: float
    """The percentage of sentences with a number, name or acronym that the paper does not hold."""


class Inspector:
    """Judges any number of summaries of one paper."""

    def __init__(self, body: Body) -> None:
        texts = [body.title, *body.section_names, *body.sentences]
        self._vocabulary = Vocabulary(texts)
        self._bigrams = unigrams(texts).bigrams().ids

    def __call__(self, summary: Sequence[str]) -> Quality:
        likeness = Likeness(summary)
        repeats = [likeness.repeats(text)[:n].any() for n, text in enumerate(summary)]
        novel = ~np.isin(unigrams(summary).bigrams().ids, self._bigrams)
        unsupported = [bool(self._vocabulary.unsupported_terms(text)) for text in summary]
        shares = (
            100 * np.sum(flags) / max(len(flags), 1) for flags in (repeats, novel, unsupported)
        )
        return Quality(count_words(summary), *map(float, shares))
