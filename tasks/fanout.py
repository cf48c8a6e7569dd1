"""Spreading shards over Dask workers, where there are enough of them to repay its start."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from extabs_core.errors import require_extra
from extabs_core.settings.pipeline import ComputeSettings

Unit = TypeVar("Unit")
Result = TypeVar("Result")

_FEWEST_SHARDS = 4


def fan_out(
    build: Callable[[Unit], Result], units: Iterable[Unit], count: int, compute: ComputeSettings
) -> Iterator[Result]:
    """Like `map`. Only a few units are under way at once, so memory does not follow `count`."""
    if count < _FEWEST_SHARDS or (compute.workers == 1 and not compute.dask_address):
        yield from map(build, units)
        return
    require_extra("dask", "prefect_dask")
    with _task_runner(compute) as runner:
        client = runner.client
        under_way: deque[Any] = deque()
        for unit in units:
            under_way.append(client.submit(build, unit, pure=False))
            if len(under_way) > 2 * max(compute.workers, sum(client.nthreads().values())):
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()


def _task_runner(compute: ComputeSettings) -> Any:
    from prefect_dask.task_runners import DaskTaskRunner

    if compute.dask_address:
        return DaskTaskRunner(address=compute.dask_address)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    return DaskTaskRunner(cluster_kwargs={**local, "n_workers": compute.workers})
