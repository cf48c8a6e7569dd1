"""Running extabs as a user does: as a command, or as a flow in this process."""

import subprocess
import sys
from pathlib import Path

from extabs_core.settings.loading import checked, parse_change
from support.settings import SMALL

EXTABS = str(Path(sys.executable).with_name("extabs"))


def command(*arguments, **options):
    return subprocess.run(
        [EXTABS, *map(str, arguments)], capture_output=True, text=True, timeout=600, **options
    )


def train(source, store, *changes, **parameters):
    """The training flow, with the small settings. Needs the `prefect` fixture."""
    from extabs.flows.train import train as flow

    settings = checked(*map(parse_change, [*SMALL, *changes]))
    return flow(str(source), str(store), settings=settings, **parameters)


def built(outcome):
    return [stage.name for stage in outcome.stages if stage.status == "built"]
