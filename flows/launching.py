"""Starting the training flow from this process."""

from typing import cast

from extabs.flows.embedded import prefect_api
from extabs.flows.outcome import Outcome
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
