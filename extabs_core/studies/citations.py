"""Summaries as input for citation prediction (van Dongen): the rows, and what they came to."""

from typing import Any, Literal, NamedTuple

from extabs_core.citations.inputs import Input
from extabs_core.citations.learners import Learner
from extabs_core.citations.measures import MOST_CITED_SHARE, Errors
from extabs_core.settings.studies import CitationSettings
from extabs_core.store.record import Value
from extabs_core.studies.study import Study, Table

LENGTHS = {"lexrank-10%": 0.1, "lexrank-25%": 0.25, "lexrank-50%": 0.5, "drop-least-salient": 0.8}
"""The share of the body that each longer LexRank summary keeps."""


class Setup(NamedTuple):
    name: str
    learner: Learner
    input: Input | None = None
    published_r2: float | None = None


def setups(settings: CitationSettings) -> list[Setup]:
    gru, everything = Learner(kind="schubert", gru=settings.gru), Input(body="all")
    lexrank: Literal["lexrank", "published-lexrank"] = (
        "published-lexrank" if settings.lexrank == "published" else "lexrank"
    )
    return [
        Setup("full-text", gru, everything, 0.406),
        Setup("abstract", gru, Input(abstract=True), 0.305),
        Setup("lexrank", gru, Input(body=lexrank), 0.286),
        Setup("random", gru, Input(body="random"), 0.192),
        Setup("abstract+lexrank", gru, Input(abstract=True, body=lexrank)),
        Setup("extractor", gru, Input(body="extractor")),
        *(Setup(name, gru, Input(body=lexrank, share=share)) for name, share in LENGTHS.items()),
        Setup("tf-idf", Learner(kind="tf-idf"), everything),
        Setup("tf-idf+cited-years", Learner(kind="tf-idf", cited_years=True), everything),
        Setup("year", Learner(kind="year")),
        Setup("mean", Learner(kind="mean")),
    ]


class Reading(Value):
    """What an input costs, as means over the papers, and how like the abstract it is."""

    tokens: float | None = None
    seconds: float | None = None
    """To choose the sentences and encode them."""
    rouge1: float | None = None
    rouge2: float | None = None
    rougeL: float | None = None  # noqa: N815
    rougeLsum: float | None = None  # noqa: N815


class Row(Value):
    name: str
    published_r2: float | None = None
    failure: str | None = None
    errors: Errors | None = None
    reading: Reading = Reading()

    def to_json(self) -> dict[str, Any]:
        errors = self.errors.model_dump() if self.errors else {}
        return self.model_dump(exclude={"errors", "reading"}) | errors | self.reading.model_dump()


class Citations(Study):
    column: str
    seeds: int
    counts: dict[str, int]
    """The papers that were left out, by reason."""
    without_abstract: int
    rows: list[Row]

    def tables(self) -> list[Table]:
        papers = next(row.errors.papers for row in self.rows if row.errors)
        dropped = "".join(f" Left out: {n} ({reason})." for reason, n in self.counts.items())
        if self.without_abstract:
            dropped += f" {self.without_abstract} papers have no abstract to read."
        return [
            Table(
                "citations",
                ("Row", "R²", "MSE", "MAE", "Raw MAE", "Without the top", "Published R²", "Note"),
                list(map(_error_cells, self.rows)),
                f"Of log({self.column} + 1) on {papers} tested papers: the mean of {self.seeds} "
                f"seeds, ± their standard deviation. Raw MAE is in {self.column}, with and without "
                f"the top {MOST_CITED_SHARE:.1%}.{dropped}",
            ),
            Table(
                "citation-inputs",
                ("Input", "Tokens", "Seconds", "R-1", "R-2", "R-L"),
                [_reading_cells(row) for row in self.rows if row.reading.tokens is not None],
                "Means for one paper. ROUGE is against the abstract; lexrank, random and extractor "
                "saw its number of sentences, which they match.",
            ),
        ]

    def to_json(self) -> dict[str, Any]:
        return {"rows": [row.to_json() for row in self.rows], "counts": self.counts}


def _error_cells(row: Row) -> list[str]:
    digits = {"r2": 3, "mse": 3, "mae": 3, "raw_mae": 1, "raw_mae_without_highest": 1}
    errors = [row.errors.with_spread(*one) if row.errors else "" for one in digits.items()]
    return [row.name, *errors, _shown(row.published_r2, 3), row.failure or ""]


def _reading_cells(row: Row) -> list[str]:
    one = row.reading
    scores = [_shown(score, 1) for score in (one.rouge1, one.rouge2, one.rougeL)]
    return [row.name, _shown(one.tokens, 0), _shown(one.seconds, 3), *scores]


def _shown(value: float | None, digits: int) -> str:
    return "" if value is None else f"{value:.{digits}f}"
