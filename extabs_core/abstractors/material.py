"""What an abstractor is given of a paper. The abstract is no part of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from extabs_core.corpus.paper import Body
from extabs_core.extractors.base import Assessment
from extabs_core.extractors.coverage import Expectation
from extabs_core.extractors.selection import Extract

_RANKED = 60


@dataclass(frozen=True)
class Material:
    body: Body
    picks: Sequence[int] = ()
    """The extract, as places in the body."""
    ranking: Sequence[int] = ()
    """The extractor's best sentences, best first."""
    expectation: Expectation | None = None
    paraphrase: Sequence[str] | None = None
    """The back-translated extract."""


def material_of(
    body: Body, assessment: Assessment, extract: Extract, paraphrase: Sequence[str] | None = None
) -> Material:
    ranking = assessment.ranking[:_RANKED]
    return Material(body, extract.picks, ranking, assessment.expectation, paraphrase)
