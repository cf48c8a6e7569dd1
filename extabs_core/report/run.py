"""The report of a run. It holds no time, path or device, so a rebuild gives the same bytes."""

from collections.abc import Mapping

from extabs_core.abstractors.editing import UNSUPPORTED, WRITTEN
from extabs_core.evaluation.results import Results
from extabs_core.report.charts import Estimate, interval_chart, loss_chart
from extabs_core.report.page import page
from extabs_core.store.manifest import Manifest

_MEASURES = {"rouge1": "R-1", "rouge2": "R-2", "rougeLsum": "R-Lsum", "rougeL": "R-L"}
_CHARTED = ("rouge1", "rouge2", "rougeLsum")
_PROTOCOLS = {"reference-free": "reference-free", "reference-guided": "saw the reference summary"}


def run_report(results: Results, inputs: Mapping[str, Manifest]) -> str:
    """`inputs` are those of the evaluation, by their names there."""
    models = {name: inputs[name] for name in ("extractor", "abstractor") if name in inputs}
    drafts = inputs["abstracts"].counts if "abstracts" in inputs else {}
    return page(
        "run",
        "extabs run report",
        results=results,
        measures=_MEASURES,
        protocols=_PROTOCOLS,
        score_charts=[_score_chart(results, measure) for measure in _CHARTED],
        models=models,
        loss_charts={
            name: loss_chart(model.figures)
            for name, model in models.items()
            if "training_loss" in model.figures
        },
        written=drafts.get(WRITTEN, 0),
        unsupported=drafts.get(UNSUPPORTED, 0),
        sizes=inputs["splits"].figures["papers"],
        drops={"Cleaning": inputs["papers"].counts, "Splitting": inputs["splits"].counts},
    )


def _score_chart(results: Results, measure: str) -> str:
    estimates = [
        Estimate(
            system,
            getattr(scores, measure),
            *scores.intervals[measure],
            stressed=system in results.samples,
            note=_PROTOCOLS[scores.protocol],
        )
        for system, scores in results.scores.items()
    ]
    return interval_chart(_MEASURES[measure], estimates)
