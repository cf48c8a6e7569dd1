"""What the flows of both studies do with a row."""

import logging
from collections.abc import Callable, Iterable
from typing import ParamSpec, TypeVar

from extabs_core.errors import ExtabsError
from extabs_core.store.manifest import Ref
from extabs_core.store.record import DamagedError

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")


def attempt(
    row: str, build: Callable[P, T], *args: P.args, **kwargs: P.kwargs
) -> tuple[T | None, str | None]:
    """What `build` made, or why it failed. Damage is no failure of the row: it gets mended."""
    log.info("Row: %s", row)
    try:
        return build(*args, **kwargs), None
    except DamagedError:
        raise
    except ExtabsError as error:
        log.warning("This row failed, and the others go on: %s", error)
        return None, str(error)
    except Exception as error:  # Such as a model that a library cannot run.
        log.exception("This row failed, and the others go on.")
        return None, f"{type(error).__name__}: {error}"


def reach(stage: str, stages: Iterable[tuple[str, Ref]]) -> Ref:
    """Run a pipeline up to one stage."""
    return next(ref for name, ref in stages if name == stage)
