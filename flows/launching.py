"""Starting a flow from this process."""

from dataclasses import replace
from typing import cast

from extabs.flows.embedded import prefect_api
from extabs.flows.outcome import Outcome, StudyOutcome
from extabs.flows.request import StageName, TrainingRequest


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


def launch_ablation(request: TrainingRequest) -> StudyOutcome:
    # No model is checked here: one that cannot be downloaded fails only its own rows.
    replace(request, until="label").check_inputs()
    with prefect_api():
        from extabs.flows.ablation import ablation

        force = cast(list[StageName], request.force)
        return ablation(
            request.source, request.store, request.name, settings=request.settings, force=force
        )
