"""Finding a copy of the abstract in the body, where it would give the answer away."""

import string
from collections.abc import Iterator, Sequence

from extabs_core.document import Sentence

_IGNORED = (string.punctuation + string.whitespace).encode() + bytes(range(128, 256))
# A copy may differ in a sentence, by a heading glued to it or a slip of the PDF parser.
_SHARE_OF_A_COPY = 0.8


def repeated_positions(abstract: Sequence[Sentence], body: Sequence[Sentence]) -> set[int]:
    """Where `body` repeats the whole abstract. Authors may reuse a sentence here and there."""
    wanted = {key for key in map(_key, abstract) if key}
    if not wanted:
        return set()
    shared = {place: key for place, key in enumerate(map(_key, body)) if key in wanted}
    needed = _SHARE_OF_A_COPY * sum(map(len, wanted))
    repeated: set[int] = set()
    for run in _runs(list(shared), gap=2 if len(wanted) > 3 else 1):
        found = {shared[place] for place in run}
        if sum(map(len, found)) >= needed and (len(found) > 1 or run[0] == 0):
            repeated.update(run)
    return repeated


def _key(sentence: Sentence) -> bytes:
    return sentence.readable.lower().encode().translate(None, _IGNORED)


def _runs(places: list[int], gap: int) -> Iterator[list[int]]:
    start = 0
    for end in range(1, len(places) + 1):
        if end == len(places) or places[end] - places[end - 1] > gap:
            yield places[start:end]
            start = end
