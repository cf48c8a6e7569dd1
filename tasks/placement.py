"""Where a stage is built: in this process or, in a deployed run, as a child run on the GPU pool.

Only the job crosses over, and nothing comes back: the parent reads the manifest from the store.
"""

from typing import Any

from prefect import State
from prefect.states import Failed

from extabs.tasks.children import run_child
from extabs.tasks.flow_runs import is_deployed
from extabs.tasks.stage import Work
from extabs.tasks.watching import watching
from extabs_core.errors import ExtabsError, InputError, UnavailableError
from extabs_core.store.manifest import Manifest

# An exception cannot cross processes, so a child's last state is named after its kind.
_KINDS: dict[str | None, type[ExtabsError]] = {
    "WrongInput": InputError,
    "Unavailable": UnavailableError,
}


def build_where_it_belongs(work: Work[Any]) -> Manifest:
    if is_deployed() and work.stage.runs_transformer(work):
        return _build_on_gpu_pool(work)
    return build_here(work)


def build_here(work: Work[Any]) -> Manifest:
    with watching(work.stage.name) as progress:
        return Work(work.stage, work.job, progress).build()


def failed_with(error: ExtabsError) -> State[Any]:
    """The state in which a child tells its parent what went wrong."""
    name = next((name for name, kind in _KINDS.items() if isinstance(error, kind)), "Failed")
    return Failed(name=name, message=str(error))


def _build_on_gpu_pool(work: Work[Any]) -> Manifest:
    state, store = run_child(work.job, work.recipe.key), work.store
    if manifest := store.find(work.recipe):
        return manifest
    for ref in work.job.inputs.values():
        store.check(store.manifest(ref))  # If an input is damaged, the runner rebuilds it.
    raise _KINDS.get(state.name, ExtabsError)(f"The GPU run of {work.stage.name} {_ending(state)}")


def _ending(state: State[Any]) -> str:
    if state.is_completed():
        return "built another artifact than was asked for. Install one extabs on all workers."
    verb = "was cancelled" if state.is_cancelled() else state.type.value.lower()
    return f"{verb}: {state.message}" if state.message else f"{verb}."
