"""What a training run, or a study, came to."""

from typing import Any

from extabs_core.evaluation.results import REPORT_FILE, RESULTS_FILE, Results, read_results
from extabs_core.registry.history import Decision
from extabs_core.store.manifest import Ref
from extabs_core.store.record import Value
from extabs_core.store.runs import StageRun
from extabs_core.store.store import Store
from extabs_core.studies.study import Study


class Outcome(Value):
    stages: list[StageRun]
    results: Results | None
    model: str | None
    """The bundle's URL."""
    report: str | None
    promotion: Decision | None

    @classmethod
    def of(
        cls, store: Store, stages: list[StageRun], made: dict[str, Ref], promotion: Decision | None
    ) -> "Outcome":
        bundle, evaluation, url_of = made.get("bundle"), made.get("evaluate"), store.backend.url_of
        return cls(
            stages=stages,
            results=read_results(store, store.manifest(evaluation)) if evaluation else None,
            model=url_of(bundle.path) if bundle else None,
            report=url_of(f"{evaluation.path}/{REPORT_FILE}") if evaluation else None,
            promotion=promotion,
        )

    def to_json(self) -> dict[str, Any]:
        scores = self.results.scores if self.results else {}
        return {
            "stages": [stage.model_dump() for stage in self.stages],
            "scores": {name: row.model_dump(exclude={"signature"}) for name, row in scores.items()},
            "signature": next((row.signature for row in scores.values()), None),
            "model": self.model,
            "report": self.report,
            "promotion": self.promotion
            and self.promotion.model_dump(include={"action", "reason", "figures"}),
        }


class StudyOutcome(Value):
    study: Study
    table: str
    """The URL of its rows, as Parquet."""
    report: str
    model: str | None
    """The URL of the predictor that it trained."""

    @classmethod
    def of(
        cls, store: Store, kind: type[Study], tabulated: Ref, model: Ref | None = None
    ) -> "StudyOutcome":
        url = store.backend.url_of(tabulated.path)
        return cls(
            study=kind.from_bytes(store.read(store.manifest(tabulated), RESULTS_FILE), url),
            table=f"{url}/rows.parquet",
            report=f"{url}/{REPORT_FILE}",
            model=model and store.backend.url_of(model.path),
        )

    def to_json(self) -> dict[str, Any]:
        return self.study.to_json() | self.model_dump(exclude={"study"})
