"""Words as ROUGE sees them, as arrays of 64-bit ids that are the same in every process.

Tokenizing a whole document at once and remembering each word's stem is what makes labelling some
hundred times faster than `rouge-score`, with the same scores.
"""

import hashlib
import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from extabs_core.arrays import Ints
from extabs_core.text.markers import without_placeholders

_BREAK = b"\0"
_KEPT = (string.ascii_lowercase + string.digits).encode() + _BREAK
_SEPARATE = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256))
_MOST_REMEMBERED = 200_000
_MIXER = np.int64(0x2545F4914F6CDD1D)


@dataclass(frozen=True)
class Grams:
    """Every occurrence of a unigram, or of a bigram, in some sentences."""

    ids: Ints
    sentence_of: Ints
    sentence_count: int

    @cached_property
    def lengths(self) -> Ints:
        return np.bincount(self.sentence_of, minlength=self.sentence_count)

    def without(self, ids: Ints) -> "Grams":
        kept = ~np.isin(self.ids, ids)
        return Grams(self.ids[kept], self.sentence_of[kept], self.sentence_count)

    def bigrams(self) -> "Grams":
        inside = self.sentence_of[1:] == self.sentence_of[:-1]
        return Grams(pair_ids(self.ids)[inside], self.sentence_of[1:][inside], self.sentence_count)


def unigrams(sentences: Sequence[str], *, markers: bool = False) -> Grams:
    """Lower-cased, Porter-stemmed words. `[math]` and its kin count only with `markers`."""
    return _tokenize(sentences, _STEMS, markers)


def rough_unigrams(sentences: Sequence[str]) -> Grams:
    """Words cut to six letters: nearly as good as stems, and a second faster to start."""
    return _tokenize(sentences, _PREFIXES, markers=False)


def stem_id(word: str) -> int:
    """The id of one word of ASCII letters and digits."""
    return _STEMS[word.lower().encode()]


def pair_ids(ids: Ints) -> Ints:
    """An id for each two neighbours."""
    return ids[:-1] * _MIXER + (ids[1:] >> 1)


def positions_in(vocabulary: Ints, ids: Ints) -> Ints:
    """Where each id stands in a sorted vocabulary, or -1."""
    if not len(vocabulary):
        return np.full(len(ids), -1)
    positions = np.searchsorted(vocabulary, ids).clip(max=len(vocabulary) - 1)
    return np.where(vocabulary[positions] == ids, positions, -1)


class WordIds(dict[bytes, int]):
    """Remembers the id of each word's short form."""

    def __init__(self, shorten: Callable[[str], str]) -> None:
        self._shorten = shorten

    def __missing__(self, word: bytes) -> int:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        short = hashlib.blake2b(self._shorten(word.decode()).encode(), digest_size=8)
        self[word] = found = 0 if word == _BREAK else int.from_bytes(short.digest(), signed=True)
        return found

    def ids(self, words: Sequence[bytes]) -> Ints:
        return np.fromiter(map(self.__getitem__, words), np.int64, len(words))

    def grams(self, words: Sequence[bytes], sentence_count: int) -> Grams:
        """A zero byte stands between the sentences."""
        ids = self.ids(words)
        is_word = ids != 0
        return Grams(ids[is_word], np.cumsum(~is_word)[is_word], sentence_count)


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    stem: Callable[[str], str] = PorterStemmer().stem
    return stem


_STEMS = WordIds(lambda word: _porter()(word) if len(word) > 3 else word)
_PREFIXES = WordIds(lambda word: word.removesuffix("s")[:6])


def _tokenize(sentences: Sequence[str], known: WordIds, markers: bool) -> Grams:
    text = " \0 ".join([sentence.replace("\0", " ") for sentence in sentences])
    if not markers:
        text = without_placeholders(text)
    words = text.lower().encode("ascii", "replace").translate(_SEPARATE).split()
    return known.grams(words, len(sentences))
