"""The report of an ablation."""

from extabs_core.report.charts import Estimate, interval_chart
from extabs_core.report.page import page
from extabs_core.studies.findings import FINDING_COLUMNS, ROW_COLUMNS, Ablation


def ablation_report(study: Ablation) -> str:
    scored = [(number, row.protocol, row.scores) for number, row in enumerate(study.rows, start=1)]
    charts = [
        interval_chart(
            label,
            [
                Estimate(
                    f"Row {number}",
                    getattr(scores, measure),
                    *scores.intervals[measure],
                    stressed=protocol == "reference-free",
                    note=protocol,
                )
                for number, protocol, scores in scored
                if scores
            ],
        )
        for measure, label in {"rouge1": "R-1", "rouge2": "R-2", "rougeLsum": "R-Lsum"}.items()
    ]
    return page(
        "ablation",
        "extabs ablation",
        rows=(ROW_COLUMNS, study.row_cells()),
        findings=(FINDING_COLUMNS, study.finding_cells()),
        scores=next(scores for *_, scores in scored if scores),
        charts=charts,
    )
