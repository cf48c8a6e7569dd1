"""Checks each part that runs depend on, and says how to mend it."""

import shutil
import uuid
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from prefect.client.schemas.objects import WorkerStatus
from prefect.client.schemas.responses import DeploymentResponse
from prefect.exceptions import ObjectNotFound

from extabs.deployments.gpus import visible_gpus
from extabs.deployments.server import our_deployments
from extabs.flows.connection import api_url, connected
from extabs.flows.request import TrainingRequest
from extabs.flows.train import train
from extabs_core.defaults import DEFAULT_NAME, DEFAULT_STORE
from extabs_core.errors import ExtabsError, InputError
from extabs_core.settings.loading import load_settings
from extabs_core.settings.pipeline import Settings
from extabs_core.store.backend import Backend
from extabs_core.training.hub import resolve_commit


class Finding(NamedTuple):
    check: str
    status: Literal["ok", "note", "failed"]
    detail: str


def examine(store: str | None, settings: Settings | None) -> Iterator[Finding]:
    """Where no store or settings are given, those of the deployed trainings are checked."""
    deployments: list[DeploymentResponse] = []
    yield from _service(deployments)
    trainings = [
        one.parameters for one in deployments if str(one.entrypoint).startswith(train.__module__)
    ]
    stores = [store] if store else [one["store"] for one in trainings] or [DEFAULT_STORE]
    for url in dict.fromkeys(stores):
        yield _check("store", partial(_store, url))
    try:
        deployed = (load_settings(one["preset"], changes=one["changes"]) for one in trainings)
        yield from _models([settings] if settings else list(deployed))
    except InputError as error:
        yield Finding("settings", "failed", f"{error} Deploy again with that mended.")
    yield _gpu(needed=settings is not None and settings.compute.device == "cuda")


def _check(name: str, probe: Callable[[], str]) -> Finding:
    try:
        return Finding(name, "ok", probe())
    except ExtabsError as error:
        return Finding(name, "failed", str(error))


def _service(deployments: list[DeploymentResponse]) -> Iterator[Finding]:
    """Adds the server's deployments to the list."""
    if not api_url():
        yield Finding("server", "note", "PREFECT_API_URL is not set, so runs use no server.")
        return
    yield (server := _check("server", partial(_server, deployments)))
    if server.status == "failed":
        return
    if not deployments:
        yield Finding("pools", "failed", "Nothing is deployed. Run `extabs deploy`.")
    roles = {
        str(one.work_pool_name): "gpu" if "gpu_stage" in str(one.entrypoint) else "cpu"
        for one in deployments
    }
    for pool, role in sorted(roles.items()):
        yield (found := _check(f"{role} pool", partial(_pool, pool)))
        if found.status == "ok":
            yield _check(f"{role} workers", partial(_workers, pool, role))


def _server(deployments: list[DeploymentResponse]) -> str:
    with connected() as client:
        deployments += our_deployments(client)
        return f"Prefect {client.api_version()} at {api_url()}"


def _pool(name: str) -> str:
    with connected() as client:
        try:
            pool = client.read_work_pool(name)
        except ObjectNotFound:
            raise ExtabsError("It was deleted. Run `extabs deploy` again.") from None
    if pool.is_paused:
        raise ExtabsError(f"'{name}' is paused. Run `prefect work-pool resume {name}`.")
    return f"'{name}' is a {pool.type} pool"


def _workers(pool: str, role: str) -> str:
    with connected() as client:
        workers = client.read_workers_for_work_pool(pool)
    if online := [worker.name for worker in workers if worker.status == WorkerStatus.ONLINE]:
        return ", ".join(online)
    flag = "" if pool == role else f" --pool {pool}"
    raise ExtabsError(f"None is online. Start one with `extabs worker {role}{flag}`.")


def _store(url: str) -> str:
    backend, path = Backend(url), f"doctor-{uuid.uuid4().hex}"
    try:
        is_first = backend.create(path, b"first")
        if not is_first or backend.create(path, b"second") or backend.read(path) != b"first":
            raise ExtabsError(
                f"{backend.url} does not honour a write on condition that the file is new, which "
                "promotions depend on. Use a folder, or an S3 server that supports If-None-Match."
            )
    finally:
        backend.delete(path)
    if backend.read(path) is not None:
        raise ExtabsError(f"{backend.url} keeps a deleted file. Allow these credentials to delete.")
    return f"{backend.url} writes, reads, refuses to overwrite, and deletes"


def _models(all_settings: Sequence[Settings]) -> Iterator[Finding]:
    requests = [TrainingRequest("", settings, "", DEFAULT_NAME) for settings in all_settings]
    models = dict.fromkeys(model for request in requests for model in request.pretrained_models)
    if not models:
        yield Finding("models", "note", "None is needed. Give --preset to check a preset's.")
    for model in models:
        yield _check("model", partial(_model, model))


def _model(model: str) -> str:
    return f"{model} at {resolve_commit(model)[:12]}"


def _gpu(*, needed: bool) -> Finding:
    if gpus := visible_gpus():
        return Finding("GPU", "ok", f"PyTorch sees {len(gpus)}")
    if shutil.which("nvidia-smi"):
        fix = "Install a CUDA build of torch that suits the driver; check CUDA_VISIBLE_DEVICES."
        return Finding("GPU", "failed", f"There is a driver, but PyTorch sees no GPU. {fix}")
    if needed:
        return Finding("GPU", "failed", "There is none here. Set compute.device to auto or cpu.")
    return Finding("GPU", "note", "There is none here, so a gpu worker needs --allow-cpu.")
