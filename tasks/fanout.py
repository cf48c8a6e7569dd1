"""Spreading shards over Dask workers, where there are enough of them to repay its start."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar
from unittest.mock import patch

from extabs_core.errors import ExtabsError, UnavailableError, require_extra
from extabs_core.settings.pipeline import ComputeSettings

Unit = TypeVar("Unit")
Result = TypeVar("Result")

_FEWEST_SHARDS = 4
_LOCAL_WORKERS = {
    # Dask's default makes glibc hand each large array back to the kernel, to fault the next one in.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
    "distributed.worker.profile.enabled": False,
}


def fan_out(
    build: Callable[[Unit], Result], units: Iterable[Unit], count: int, compute: ComputeSettings
) -> Iterator[Result]:
    """Like `map`. Only a few units are under way at once, so memory does not follow `count`."""
    if count < _FEWEST_SHARDS or (compute.workers == 1 and not compute.dask_address):
        yield from map(build, units)
        return
    require_extra("dask", "prefect_dask")
    with _client(compute) as client:
        under_way: deque[Any] = deque()
        for unit in units:
            under_way.append(client.submit(build, unit, pure=False))
            if len(under_way) > 2 * max(compute.workers, sum(client.nthreads().values())):
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()


@contextmanager
def _client(compute: ComputeSettings) -> Iterator[Any]:
    """Dask gives a dead worker's shards to another. Losing the cluster is a fault that may pass."""
    from dask import config
    from distributed import KilledWorker
    from distributed.client import FutureCancelledError
    from distributed.comm import CommClosedError
    from prefect_dask.task_runners import DaskTaskRunner

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    options: dict[str, Any] = (
        {"address": compute.dask_address}
        if compute.dask_address
        else {"cluster_kwargs": {**local, "n_workers": compute.workers}}
    )
    cluster = f"The Dask cluster at {compute.dask_address or '127.0.0.1'}"
    with ExitStack() as stack:
        # Dask limits its workers' threads through our own environment, where PyTorch would see it.
        stack.enter_context(patch.dict(os.environ))
        stack.enter_context(config.set(_LOCAL_WORKERS))
        try:
            client = stack.enter_context(DaskTaskRunner(**options)).client
        except OSError as error:
            raise UnavailableError(
                f"{cluster} does not answer. Check compute.dask_address."
            ) from error
        try:
            yield client
        except (CommClosedError, FutureCancelledError) as error:
            raise UnavailableError(f"{cluster} went away: {error}") from error
        except KilledWorker as error:
            raise ExtabsError(
                "A shard killed every Dask worker that took it. Give the workers more memory, or "
                "lower clean.shard_size."
            ) from error
