"""Where a stage is built."""

from typing import Any

from extabs.tasks.stage import Work
from extabs_core.store.manifest import Manifest


def build_in_place(work: Work[Any]) -> Manifest:
    return work.build()
