"""What a run shows in Prefect's UI, and in its log."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from prefect.artifacts import create_table_artifact
from prefect.logging.handlers import APILogHandler

from extabs_core.evaluation.results import SCORE_COLUMNS, read_results
from extabs_core.registry.history import Decision
from extabs_core.store.manifest import Manifest
from extabs_core.store.store import Store
from extabs_core.training.context import Progress

log = logging.getLogger(__name__)

LOGGERS = ("extabs", "extabs_core")
_SECONDS_BETWEEN_REPORTS = 15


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


def watcher(stage: str) -> Progress:
    """Reports now and then, since every line is a row in Prefect's database."""
    reported = time.monotonic()

    def report(share: float, activity: str) -> None:
        nonlocal reported
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            log.info("%s: %s (%.0f%%)", stage, activity, 100 * share)

    return report


def show_artifact(store: Store, manifest: Manifest, name: str) -> None:
    if manifest.stage == "evaluate":
        results = read_results(store, manifest)
        rows = [dict(zip(SCORE_COLUMNS, row, strict=True)) for row in results.score_rows()]
        create_table_artifact(rows, key=_key("scores", name), description=results.caption)


def show_decision(decision: Decision, name: str) -> None:
    rows = [{"decision": decision.action, "reason": decision.reason, **decision.figures}]
    create_table_artifact(rows, key=_key("promotion", name))


def _key(kind: str, name: str) -> str:
    return f"{kind}-{name.replace('_', '-')}"
