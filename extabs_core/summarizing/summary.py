"""A summary, and the sentences of the paper that stand behind it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from extabs_core.corpus.paper import Body
from extabs_core.text.likeness import Likeness, content_words

Method = Literal["lead", "lexrank", "salience", "extract", "abstract"]

_MOST_SOURCES = 3
_FEWEST_NEW_WORDS = 2


@dataclass(frozen=True)
class Evidence:
    """One sentence of the paper."""

    section: str
    index: int
    """Its place among all the sentences that were summarized, from 0."""
    text: str


@dataclass(frozen=True)
class Summary:
    article_id: str
    model: str | None
    """None for a method that needs no model."""
    method: Method
    sentences: list[str]
    evidence: list[list[Evidence]]
    """For each sentence, its sources."""

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    def to_json(self) -> dict[str, Any]:
        fields = asdict(self)
        return {"summary" if name == "sentences" else name: value for name, value in fields.items()}


def evidence_at(body: Body, places: Sequence[int]) -> list[Evidence]:
    return [Evidence(body.section_names[body.section_of[n]], n, body.sentences[n]) for n in places]


def find_sources(body: Body, written: Sequence[str]) -> list[list[int]]:
    """For each written sentence, the few sentences of the paper that hold most of its words."""
    likeness = Likeness(body.sentences)
    return [_sources(body, likeness, content_words(sentence)) for sentence in written]


def _sources(body: Body, likeness: Likeness, words: frozenset[str]) -> list[int]:
    sources: list[int] = []
    while len(sources) < _MOST_SOURCES:
        best = int(likeness.support(words).argmax())
        found = words & content_words(body.sentences[best])
        if len(found) < (_FEWEST_NEW_WORDS if sources else 1):
            break
        sources.append(best)
        words -= found
    return sorted(sources)
