"""What a run says while it works: its log and its progress bar."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast
from uuid import UUID

import httpx
from prefect.artifacts import create_progress_artifact, update_progress_artifact
from prefect.logging.handlers import APILogHandler

from extabs_core.training.context import Progress

log = logging.getLogger(__name__)

LOGGERS = ("extabs", "extabs_core")
_SECONDS_BETWEEN_REPORTS = 15

# A server that is restarting must not cost a run its work.
best_effort = suppress(httpx.HTTPError)


@contextmanager
def logs_to_prefect() -> Iterator[None]:
    handler = APILogHandler()
    for logger in map(logging.getLogger, LOGGERS):
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
    try:
        yield
    finally:
        for logger in map(logging.getLogger, LOGGERS):
            logger.removeHandler(handler)


@contextmanager
def watching(stage: str) -> Iterator[Progress]:
    """A log line and a progress bar now and then, since each is a write to Prefect's database."""
    reported = time.monotonic()
    bar: UUID | None = None

    def draw(share: float, activity: str) -> None:
        nonlocal bar
        with best_effort:
            bar = bar or cast(UUID, create_progress_artifact(0.0, key=f"progress-{stage}"))
            update_progress_artifact(bar, round(100.0 * share, 1), f"{stage}: {activity}")

    def report(share: float, activity: str) -> None:
        nonlocal reported
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            log.info("%s: %s (%.0f%%)", stage, activity, 100 * share)
            draw(share, activity)
            reported = time.monotonic()

    yield report
    if bar:
        draw(1.0, "done")
