"""What every extractor learns from, and what it answers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

import numpy as np

from extabs_core.arrays import Floats
from extabs_core.corpus.paper import Body, Paper
from extabs_core.extractors.coverage import Expectation
from extabs_core.labelling.labels import Labels

Lesson = tuple[Paper, Labels]


@dataclass(frozen=True)
class Lessons:
    """Labelled papers, streamed in no fixed order each time that they are asked for."""

    train: Callable[[], Iterator[Lesson]]
    tune: Callable[[], Iterator[Lesson]]


@dataclass(frozen=True)
class Assessment:
    """An extractor's view of one paper."""

    scores: Floats
    """One for each sentence; higher is better."""
    expectation: Expectation | None = None
    """What the abstract probably holds. Without it, the best sentences are taken as they are."""
    sentences: int | None = None
    """How many to take when there is neither a budget nor an expectation."""

    @property
    def ranking(self) -> list[int]:
        ranking: list[int] = np.argsort(-self.scores, kind="stable").tolist()
        return ranking

    def to_row(self) -> dict[str, Any]:
        expectation = self.expectation and vars(self.expectation)
        return {"scores": self.scores, "expectation": expectation, "sentences": self.sentences}

    @classmethod
    def from_row(cls, row: dict[str, Any]) -> "Assessment":
        expectation = Expectation.from_row(row["expectation"])
        return cls(np.array(row["scores"], np.float32), expectation, row["sentences"])


@runtime_checkable
class Extractor(Protocol):
    def assess(self, bodies: Sequence[Body]) -> list[Assessment]: ...


class GuidedExtractor(Protocol):
    def assess_against_reference(self, papers: Sequence[Paper]) -> list[Assessment]: ...


def assess_papers(
    extractor: Extractor | GuidedExtractor, papers: Sequence[Paper]
) -> list[Assessment]:
    """The one place where an abstract can reach an extractor, and only a guided one."""
    if isinstance(extractor, Extractor):
        return extractor.assess([paper.body for paper in papers])
    return extractor.assess_against_reference(papers)
