"""Starting a flow from this process."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast, get_args

from extabs.flows.embedded import prefect_api
from extabs.flows.outcome import Outcome, StudyOutcome
from extabs.flows.request import CitationStage, StageName, TrainingRequest
from extabs_core.errors import InputError


def launch(request: TrainingRequest) -> Outcome:
    request.check_inputs()
    with prefect_api():
        from extabs.flows.train import train

        return train(
            request.source,
            request.store,
            request.name,
            settings=request.settings,
            until=cast(StageName | None, request.until),
            force=cast(list[StageName], request.force),
        )


def launch_study(study: str, request: TrainingRequest, force: Sequence[str]) -> StudyOutcome:
    stages = get_args(CitationStage if study == "citations" else StageName)
    for stage in set(force).difference(stages):
        raise InputError(f"This study has no stage '{stage}'. It has {', '.join(stages)}.")
    # No model is checked here: one that cannot be downloaded fails only its own rows.
    replace(request, until="label").check_inputs()
    with prefect_api():
        from extabs.flows.ablation import ablation
        from extabs.flows.citations import citations

        flow = citations if study == "citations" else ablation
        # The flow takes a setting at its default as not given, and this one has two defaults.
        given = request.settings.clean.text.model_dump(include={"citations"}, exclude_unset=True)
        return flow(
            request.source,
            request.store,
            request.name,
            changes=[f"clean.text.{name}={value}" for name, value in given.items()],
            settings=request.settings,
            force=cast(Any, force),
        )
