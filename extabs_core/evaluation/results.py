"""The results of an evaluation: each system's scores, and summaries worth reading."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from extabs_core.corpus.paper import Paper
from extabs_core.evaluation.quality import Quality
from extabs_core.evaluation.rouge import Rouge
from extabs_core.evaluation.scores import Scores, mean_scores
from extabs_core.store.manifest import Manifest, Protocol
from extabs_core.store.record import Record, Value
from extabs_core.store.store import Store

RESULTS_FILE = "results.json"
REPORT_FILE = "notes/report.html"
SCORE_COLUMNS = ("System", "Protocol", "R-1", "R-2", "R-Lsum", "R-L", "Words")
TENTHS = 10


class SystemScores(Scores):
    protocol: Protocol
    words: float
    repetition: float
    novel_bigrams: float
    unsupported: float


class Sample(Value):
    article_id: str
    title: str
    abstract: list[str]
    summary: list[str]
    score: float
    """The mean of ROUGE-1, -2 and -Lsum."""


class Results(Record):
    scores: dict[str, SystemScores]
    positions: dict[str, list[float]]
    """For each system, the share of its source sentences in each tenth of the papers."""
    samples: dict[str, dict[str, Sample]]
    """For each trained system, its best, middling and worst summary."""

    @property
    def caption(self) -> str:
        scores = next(iter(self.scores.values()))
        return f"ROUGE F1 on {scores.papers} test papers, ± the 95% interval. {scores.signature}"

    def score_rows(self) -> list[list[str]]:
        """The cells under `SCORE_COLUMNS`."""
        measures = ("rouge1", "rouge2", "rougeLsum", "rougeL")
        return [
            [system, row.protocol, *map(row.with_interval, measures), f"{row.words:.0f}"]
            for system, row in self.scores.items()
        ]


def read_results(store: Store, evaluation: Manifest) -> Results:
    url = store.backend.url_of(evaluation.path)
    return Results.from_bytes(store.read(evaluation, RESULTS_FILE), url)


class Tally:
    def __init__(self, protocols: Mapping[str, Protocol], *, markers: bool) -> None:
        self.protocols, self._markers = protocols, markers
        self._rows: dict[str, list[tuple[Rouge, Quality]]] = defaultdict(list)
        self._tenths = {system: np.zeros(TENTHS) for system in protocols}
        self._samples: dict[str, list[Sample]] = {"extract": [], "abstract": []}

    def add(
        self,
        system: str,
        paper: Paper,
        summary: list[str],
        places: Sequence[int],
        scores: Rouge,
        quality: Quality,
    ) -> None:
        self._rows[system].append((scores, quality))
        for place in places:
            self._tenths[system][TENTHS * place // len(paper.body.sentences)] += 1
        if system in self._samples:
            self._samples[system].append(
                Sample(
                    article_id=paper.id,
                    title=paper.body.title,
                    abstract=list(paper.abstract),
                    summary=summary,
                    score=round(scores.overall, 2),
                )
            )

    def results(self) -> Results:
        return Results(
            scores={system: self._scores(system) for system in self.protocols},
            positions={
                system: (tenths / max(tenths.sum(), 1)).round(4).tolist()
                for system, tenths in self._tenths.items()
            },
            samples={system: _telling(some) for system, some in self._samples.items() if some},
        )

    def _scores(self, system: str) -> SystemScores:
        scores, qualities = zip(*sorted(self._rows[system]), strict=True)
        empty = sum(not quality.words for quality in qualities)
        return SystemScores(
            **mean_scores(scores, empty=empty, markers=self._markers).model_dump(),
            **dict(zip(Quality._fields, np.mean(qualities, axis=0).round(2).tolist(), strict=True)),
            protocol=self.protocols[system],
        )


def _telling(samples: Sequence[Sample]) -> dict[str, Sample]:
    ranked = sorted(samples, key=lambda sample: (sample.score, sample.article_id))
    return {"best": ranked[-1], "middling": ranked[len(ranked) // 2], "worst": ranked[0]}
