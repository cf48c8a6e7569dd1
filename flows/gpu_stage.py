"""The flow that builds one stage of a deployed run, on the GPU pool."""

from typing import Any

from prefect import State, flow
from prefect.runtime import flow_run
from prefect.states import Completed

from extabs.tasks.catalogue import STAGES
from extabs.tasks.children import GPU_FLOW
from extabs.tasks.placement import build_here, failed_with
from extabs.tasks.showing import show_training
from extabs.tasks.stage import Job, Work
from extabs.tasks.watching import logs_to_prefect
from extabs_core.errors import ExtabsError


@flow(name=GPU_FLOW, persist_result=False)
def gpu_stage(job: Job) -> State[Any]:
    """Build one stage that runs a transformer. Training and summarizing runs start these.

    Args:
        job: The stage, its settings, and references to its inputs in the store.
    """
    once = job.model_copy(update={"fresh": job.fresh and flow_run.run_count == 1})
    with logs_to_prefect():
        try:
            return _find_or_build(Work(STAGES[job.stage], once))
        except ExtabsError as error:
            return failed_with(error)


def _find_or_build(work: Work[Any]) -> State[Any]:
    work.require_store("GPU")
    if work.store.find(work.recipe):  # Another run built it while this one was queued.
        return Completed(name="Cached")
    show_training(build_here(work))
    return Completed()
