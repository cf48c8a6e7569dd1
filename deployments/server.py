"""Reading what extabs keeps on the Prefect server."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import DeploymentFilter, DeploymentFilterTags
from prefect.client.schemas.responses import DeploymentResponse
from prefect.client.schemas.sorting import DeploymentSort

from extabs.flows.connection import connected

T = TypeVar("T")

TAG = "extabs"


def every(read: Callable[..., list[T]]) -> list[T]:
    """The server sends 200 of anything at a time, and does not say that there are more."""
    found: list[T] = []
    while page := read(offset=len(found)):
        found += page
    return found


def our_deployments(client: SyncPrefectClient) -> list[DeploymentResponse]:
    tagged = DeploymentFilter(tags=DeploymentFilterTags(all_=[TAG]))
    # Names repeat, and pages in their order could skip one of a tie.
    order = DeploymentSort.CREATED_DESC
    return every(partial(client.read_deployments, deployment_filter=tagged, sort=order))


def is_anything_deployed() -> bool:
    with connected() as client:
        return bool(our_deployments(client))
