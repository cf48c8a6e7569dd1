"""The report of an ablation."""

from extabs_core.report.charts import Estimate, interval_chart
from extabs_core.report.page import page
from extabs_core.studies.findings import Ablation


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
        "study",
        "extabs ablation",
        heading="Ablation",
        introduction="The rows of Tretyak and Stepanov (2020), on this corpus. A reference-guided "
        "row saw the reference summary, so the gap to its reference-free twin shows how much of "
        "its score may be the leak. The published figures are from the full arXiv corpus.",
        tables=study.tables(),
        charts=charts,
    )
