"""Prefect's process worker, made to give each run GPUs of its own."""

import asyncio
import os
import shlex
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

from anyio.abc import TaskStatus
from prefect.client.schemas.objects import FlowRun
from prefect.states import Crashed
from prefect.workers.process import ProcessJobConfiguration, ProcessWorker, ProcessWorkerResult

from extabs.deployments.server import every
from extabs.flows.connection import connected
from extabs.tasks.flow_runs import LIVE
from extabs_core.errors import InputError


class _Job(ProcessJobConfiguration):
    def prepare_for_flow_run(self, *arguments: Any, **options: Any) -> None:
        # extabs is installed, so the processes that would first fetch a run's code can be spared.
        self.command = self.command or shlex.join([sys.executable, "-m", "prefect.engine"])
        super().prepare_for_flow_run(*arguments, **options)


# Prefect warns of a second class for process pools, which is just what this is.
with warnings.catch_warnings(action="ignore"):

    class SlotWorker(ProcessWorker):
        job_configuration = _Job

        def __init__(self, pool: str, slots: Sequence[str]) -> None:
            """A slot is the value of CUDA_VISIBLE_DEVICES for one run at a time."""
            super().__init__(
                pool, name=f"{pool}-{os.uname().nodename}-{os.getpid()}", limit=len(slots)
            )
            self._free = list(slots)
            self.cut_short: list[UUID] = []

        async def run(
            self,
            flow_run: FlowRun,
            configuration: ProcessJobConfiguration,
            task_status: TaskStatus[int] | None = None,
        ) -> ProcessWorkerResult:
            slot = configuration.env["CUDA_VISIBLE_DEVICES"] = self._free.pop(0)
            try:
                return await super().run(flow_run, configuration, task_status)
            except asyncio.CancelledError:
                self.cut_short.append(flow_run.id)
                raise
            finally:
                self._free.append(slot)


def serve(pool: str, slots: Sequence[str]) -> None:
    """Take the pool's runs until Ctrl-C or SIGTERM, which stop them too."""
    with connected() as client:
        kinds = {one.name: one.type for one in every(client.read_work_pools)}
    if (kind := kinds.get(pool, "process")) != "process":
        raise InputError(f"'{pool}' is a {kind} pool. Use `prefect worker start --pool {pool}`.")
    worker = SlotWorker(pool, slots)
    with suppress(asyncio.CancelledError):
        asyncio.run(_until_signalled(worker))
    for run_id in worker.cut_short:
        _report_stopped(run_id)


def _report_stopped(run_id: UUID) -> None:
    """Prefect kills a stopping worker's runs, and leaves them `Running`."""
    with connected() as client:
        if client.read_flow_run(run_id).state_type in LIVE:
            client.set_flow_run_state(run_id, Crashed(message="Its worker was stopped."))


async def _until_signalled(worker: SlotWorker) -> None:
    working = asyncio.create_task(worker.start(printer=lambda line: print(line, file=sys.stderr)))
    for stop in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stop, working.cancel)
    await working
