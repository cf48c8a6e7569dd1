"""What a predictor reads of a paper."""

import math
import random
from collections.abc import Sequence
from typing import Literal

import numpy as np

from extabs_core.arrays import Floats
from extabs_core.corpus.paper import Paper
from extabs_core.extractors.base import Assessment
from extabs_core.extractors.lexrank import lexrank, published_lexrank
from extabs_core.extractors.selection import extract
from extabs_core.hashing import seed_of
from extabs_core.settings.base import Group
from extabs_core.settings.models import Budget

_USUAL_ABSTRACT = 6


class Input(Group):
    abstract: bool = False
    """Whether the abstract comes first."""
    body: Literal["none", "all", "random", "lexrank", "published-lexrank", "extractor"] = "none"
    """How the body's sentences are chosen."""
    share: float | None = None
    """Their share of the body. By default they are as many as the abstract has."""

    @property
    def is_summary(self) -> bool:
        return not self.abstract and self.body != "all"

    def picks(self, paper: Paper, view: Assessment | None = None) -> list[int]:
        """The places of the body's sentences, in order. `view` is the trained extractor's."""
        size = len(paper.body.sentences)
        if self.body in {"none", "all"}:
            return list(range(size if self.body == "all" else 0))
        like_abstract = len(paper.abstract) or _USUAL_ABSTRACT
        count = math.ceil(self.share * size) if self.share else like_abstract
        if view:
            return extract(paper.body, view, Budget(sentences=count)).picks
        return sorted(Assessment(self._scores(paper)).ranking[:count])

    def text(self, paper: Paper, picks: Sequence[int]) -> str:
        return " ".join([*(paper.abstract if self.abstract else ()), *paper.body.at(picks)])

    def _scores(self, paper: Paper) -> Floats:
        if self.body == "random":
            rng = random.Random(seed_of("random", paper.id))
            return np.array([rng.random() for _ in paper.body.sentences])
        return (lexrank if self.body == "lexrank" else published_lexrank)(paper.body.sentences)
