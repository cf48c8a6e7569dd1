"""The report of a citation study."""

from collections.abc import Collection

from extabs_core.report.charts import Estimate, Points, interval_chart, line_chart
from extabs_core.report.page import page
from extabs_core.studies.citations import LENGTHS, Citations


def citations_report(study: Citations) -> str:
    def points(names: Collection[str]) -> Points:
        return sorted(
            (row.reading.tokens, row.errors.r2)
            for row in study.rows
            if row.name in names and row.errors and row.reading.tokens is not None
        )

    lines = {
        "lexrank": points({"lexrank", *LENGTHS, "full-text"}),
        **{name: points({name}) for name in ("abstract", "random", "extractor")},
    }
    estimates = [
        Estimate(row.name, row.errors.r2, *row.errors.r2_interval, row.name not in {"year", "mean"})
        for row in study.rows
        if row.errors
    ]
    by_length = line_chart("R² by length, up to the full text", lines, x_label="tokens read")
    return page(
        "study",
        "extabs citation study",
        heading=f"Predicting {study.column}",
        introduction="How much of a paper does a model need to read? Each row but the last four "
        "is SChuBERT, a GRU over the vectors of a text's chunks, on another input. The published "
        "figures are from 30,950 other papers, and another encoder may have been used here.",
        tables=study.tables(),
        charts=[
            *([by_length] if any(lines.values()) else []),
            interval_chart("R², with its 95% interval over papers", estimates),
        ],
    )
