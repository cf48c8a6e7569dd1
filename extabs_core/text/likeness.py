"""Whether two sentences say the same thing, told by their content words."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from extabs_core.arrays import Bools, Floats

FUNCTION_WORDS = frozenset(
    """a about across after all also an and any are as at be been being between both but by can
    could do does each for from had has have here how however if in into is it its may more most no
    not of on only or other our over paper such than that the their them then there these they this
    those through thus to under us use used using via was we were what when where which while who
    will with within work would""".split()  # noqa: SIM905 - reads better than 90 quoted words
)
_WORD = re.compile(r"\w+")
_INTRODUCED = re.compile(
    r"\b[Ww]e (?:have )?(?:propose|present|introduce|develop)(?:e?d)? (?:the )?"
    r"(?:(?:[A-Z][\w-]* ){2,8}\( ?)?([A-Z][\w-]+)"
)
SAME_SHARE = 0.55
_FEWEST_WORDS = 4


def content_words(sentence: str) -> frozenset[str]:
    words = _WORD.findall(sentence.lower())
    return frozenset(word.removesuffix("s")[:6] for word in words if word not in FUNCTION_WORDS)


def introduced(sentence: str) -> str:
    """The name in "We propose Foo", which a paper says in its introduction and its conclusion."""
    found = _INTRODUCED.search(sentence)
    return found[1] if found else ""


class Likeness:
    """Compares any sentence with all of `sentences`, in time that follows the words they share."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._holders: dict[str, list[int]] = defaultdict(list)
        words = [content_words(sentence) for sentence in sentences]
        for index, held in enumerate(words):
            for word in held:
                self._holders[word].append(index)
        self._sizes = np.array([len(held) for held in words])
        self._introduced = np.array([introduced(sentence) for sentence in sentences], dtype=str)

    def repeats(self, sentence: str, share: float = SAME_SHARE) -> Bools:
        """Which of the sentences share most of their content with it, or introduce its subject."""
        words = content_words(sentence)
        shorter = np.minimum(self._sizes, len(words)).clip(min=_FEWEST_WORDS)
        repeats: Bools = self._shared(words) > share * shorter
        if name := introduced(sentence):
            repeats |= self._introduced == name
        return repeats

    def support(self, words: frozenset[str]) -> Floats:
        """How much of `words` each sentence holds, where a rare word counts for more."""
        support = np.zeros(len(self._sizes))
        for word in sorted(words & self._holders.keys()):
            support[self._holders[word]] += np.log1p(len(support) / len(self._holders[word]))
        return support

    def _shared(self, words: frozenset[str]) -> Floats:
        shared = np.zeros(len(self._sizes))
        for word in words & self._holders.keys():
            shared[self._holders[word]] += 1
        return shared
