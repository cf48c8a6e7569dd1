"""From an assessment to the sentences of a summary, within a budget."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from extabs_core.arrays import Bools, Floats
from extabs_core.corpus.paper import Body
from extabs_core.extractors.base import Assessment
from extabs_core.extractors.coverage import Coverage
from extabs_core.settings.models import Budget
from extabs_core.text.likeness import SAME_SHARE, Likeness
from extabs_core.text.markers import MISSING
from extabs_core.text.standalone import (
    refers_back,
    stands_alone,
    without_connective,
    without_list_mark,
)

USUAL_LENGTH = Budget(words=200)
_CANDIDATES = 60

Value = Callable[[Sequence[int]], tuple[float, Floats]]
"""The worth of some chosen sentences, and their worth with each candidate added."""


@dataclass(frozen=True)
class Extract:
    picks: list[int]
    """The chosen sentences' places in the body, in order."""
    sentences: list[str]
    """What the reader sees of each."""


def extract(body: Body, assessment: Assessment, budget: Budget, *, tidy: bool = True) -> Extract:
    """With `tidy`, prefer sentences that read well alone, and say nothing twice."""
    if budget == Budget() and not assessment.expectation:
        budget = Budget(sentences=assessment.sentences) if assessment.sentences else USUAL_LENGTH
    places = _candidates(body, assessment, budget)
    sentences = body.at(places)
    if assessment.expectation:
        value: Value = Coverage(assessment.expectation, sentences).with_each
    else:
        value = by_score(assessment.scores[places])
    follows = [n > 0 and places[n - 1] == place - 1 for n, place in enumerate(places)]
    chooser = Chooser(sentences, follows, value, budget, tidy=tidy)
    chosen = chooser.choose()
    return Extract([places[n] for n in chosen], chooser.present(chosen))


class Chooser:
    """Adds the candidate that is worth most, until the budget is spent or none adds anything.

    `follows` says which candidates come straight after the one before them in their text.
    """

    def __init__(
        self,
        sentences: Sequence[str],
        follows: Sequence[bool],
        value: Value,
        budget: Budget,
        *,
        tidy: bool = True,
        same_share: float = SAME_SHARE,
    ) -> None:
        self._sentences, self._value, self._budget, self._tidy = sentences, value, budget, tidy
        self._words = np.array([len(sentence.split()) for sentence in sentences])
        self._follows = np.array(follows, dtype=bool)
        self._whole = np.array([stands_alone(sentence) for sentence in sentences], dtype=bool)
        self._leans = np.array([refers_back(sentence) for sentence in sentences], dtype=bool)
        likeness = Likeness(sentences)
        self._repeats = cache(lambda n: likeness.repeats(sentences[n], same_share))

    def choose(self) -> list[int]:
        chosen = self._grown([])
        for weak in list(chosen) if self._tidy and len(chosen) < _CANDIDATES else []:
            # An early pick can be outdone by later ones: try the summary without it.
            rest = [n for n in chosen if n != weak]
            if len(rest) < len(chosen) and not (weak + 1 in rest and self._leans[weak + 1]):
                chosen = max(chosen, self._grown(rest), key=lambda some: self._value(some)[0])
        if not chosen and len(self._words):
            chosen = [int(self._value([])[1].argmax())]
        return sorted(chosen)

    def present(self, chosen: Sequence[int]) -> list[str]:
        """What the reader sees. Only a lone sentence that is over the whole budget is cut."""
        taken, limit = set(chosen), self._budget.words
        shown = [self._shown(n, self._follows[n] and n - 1 in taken) for n in chosen]
        if limit and len(shown) == 1 and len(words := shown[0].split()) > limit:
            return [" ".join(words[:limit]) + "…"]
        return shown

    def _shown(self, n: int, is_in_context: bool) -> str:
        if not self._tidy:
            return self._sentences[n]
        return (without_list_mark if is_in_context else without_connective)(self._sentences[n])

    def _grown(self, chosen: list[int]) -> list[int]:
        chosen, repeated = list(chosen), np.zeros(len(self._words), dtype=bool)
        for n in chosen:
            repeated |= self._repeats(n)
        while len(chosen) != self._budget.sentences:
            worth, with_each = self._value(chosen)
            allowed = self._allowed(chosen, repeated)
            pick = int(np.where(allowed, with_each, -np.inf).argmax()) if allowed.any() else None
            if pick is None or (chosen and self._budget == Budget() and with_each[pick] <= worth):
                break
            chosen.append(pick)
            repeated |= self._repeats(pick)
        return chosen

    def _allowed(self, chosen: list[int], repeated: Bools) -> Bools:
        taken = np.zeros(len(self._words), dtype=bool)
        taken[chosen] = True
        fits = ~taken
        if self._budget.words:
            fits &= self._words <= self._budget.words - self._words[taken].sum()
        if not self._tidy:
            return fits
        anchored = ~self._leans | (self._follows & np.roll(taken, 1))
        good: Bools = fits & self._whole & anchored & ~repeated
        # A number of sentences is a promise, and so is a summary that is not empty.
        must_add = self._budget.sentences or not chosen or not self._whole.any()
        return fits if must_add and not good.any() else good


def _candidates(body: Body, assessment: Assessment, budget: Budget) -> list[int]:
    """The best distinct sentences: enough to spend the budget three times over."""
    best: dict[str, int] = {}
    words = 0
    for place in assessment.ranking:
        sentence = body.sentences[place]
        if MISSING not in sentence and best.setdefault(sentence.lower(), place) == place:
            words += len(sentence.split())
        enough = max(_CANDIDATES, 3 * (budget.sentences or 0))
        if len(best) >= enough and words >= 3 * (budget.words or 0):
            break
    return sorted(best.values())


def by_score(scores: Floats) -> Value:
    def value(chosen: Sequence[int]) -> tuple[float, Floats]:
        worth = float(scores[list(chosen)].sum())
        return worth, worth + scores

    return value
