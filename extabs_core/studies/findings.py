"""What an ablation came to: a score for each row, and a test of each published conclusion."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from extabs_core.evaluation.scores import Scores, bootstrap_means
from extabs_core.store.manifest import Protocol
from extabs_core.store.record import Value
from extabs_core.studies.ablation import ABSTRACTORS, KIND_OF, Published
from extabs_core.studies.study import Study, Table

_ON = {(row.kind, row.condition): row for row in ABSTRACTORS}
_ALL_PARTS = _ON["bart", "introduction+extract+conclusion"]
_CLAIMS = (
    ("The extract helps", _ON["gpt2", "extract"], _ON["gpt2", "none"]),
    ("The extract helps", _ALL_PARTS, _ON["bart", "introduction+conclusion"]),
    ("All three parts are best", _ALL_PARTS, _ON["bart", "extract"]),
    ("All three parts are best", _ALL_PARTS, _ON["bart", "introduction"]),
    ("Back-translation hurts", _ON["gpt2", "extract"], _ON["gpt2", "back-translated-extract"]),
)


class Row(Value):
    name: str
    protocol: Protocol
    published: Published | None = None
    """Beside the protocol that the paper used."""
    note: str = ""
    failure: str | None = None
    scores: Scores | None = None

    def failed(self, reason: str) -> "Row":
        return self.model_copy(update={"failure": reason})

    def to_json(self) -> dict[str, Any]:
        scores = self.scores.model_dump() if self.scores else {}
        return {**self.model_dump(exclude={"scores"}), **scores}


class Finding(Value):
    claim: str
    protocol: Protocol
    better: str
    worse: str
    difference: float
    """In mean ROUGE (1, 2 and Lsum), paired by paper."""
    interval: tuple[float, float]

    @property
    def verdict(self) -> str:
        low, high = self.interval
        return "holds" if low > 0 else "is reversed" if high < 0 else "is not shown"


class Ablation(Study):
    rows: list[Row]
    findings: list[Finding]

    def tables(self) -> list[Table]:
        scores = next(row.scores for row in self.rows if row.scores)
        return [
            Table(
                "ablation",
                ("Row", "Protocol", "R-1", "R-2", "R-Lsum", "Published", "Note"),
                [
                    [row.name, row.protocol, *_measures(row), row.failure or row.note]
                    for row in self.rows
                ],
                f"ROUGE F1 on {scores.papers} test papers, ± the 95% interval. {scores.signature}",
            ),
            Table(
                "ablation-findings",
                ("Conclusion", "Protocol", "Comparison", "Mean ROUGE (95% interval)"),
                list(map(_cells, self.findings)),
                "The published conclusions, each tested paper by paper.",
            ),
        ]

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": [row.to_json() for row in self.rows],
            "findings": [{**one.model_dump(), "verdict": one.verdict} for one in self.findings],
        }


def findings(by_paper: Mapping[tuple[str, Protocol], Sequence[float]]) -> Iterator[Finding]:
    """Tests each conclusion whose two rows ran. Every row lists the same papers in one order."""
    for protocol in KIND_OF:
        for claim, better, worse in _CLAIMS:
            rivals = protocol if protocol in worse.protocols else "reference-free"
            ours, theirs = by_paper.get((better.name, protocol)), by_paper.get((worse.name, rivals))
            if ours and theirs:
                differences = np.subtract(ours, theirs)
                low, high = np.percentile(bootstrap_means(differences), [2.5, 97.5]).round(4)
                yield Finding(
                    claim=claim,
                    protocol=protocol,
                    better=better.name,
                    worse=worse.name,
                    difference=differences.mean().round(4),
                    interval=(low, high),
                )


def _measures(row: Row) -> list[str]:
    names = ("rouge1", "rouge2", "rougeLsum")
    ours = [row.scores.with_interval(name) if row.scores else "" for name in names]
    return [*ours, " / ".join(f"{figure:.1f}" for figure in row.published or ())]


def _cells(finding: Finding) -> list[str]:
    return [
        f"{finding.claim}: {finding.verdict}",
        finding.protocol,
        f"{finding.better}, less {finding.worse}",
        "{:+.1f} ({:+.1f} to {:+.1f})".format(finding.difference, *finding.interval),
    ]
