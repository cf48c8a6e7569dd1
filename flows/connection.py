"""Reaching the Prefect server that PREFECT_API_URL names, with a plain message where that fails."""

from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from prefect import get_client
from prefect.client.orchestration import SyncPrefectClient
from prefect.settings import get_current_settings

from extabs_core.errors import InputError, UnavailableError


def api_url() -> str | None:
    return get_current_settings().api.url


@contextmanager
def connected() -> Iterator[SyncPrefectClient]:
    """A client that the server has accepted. Given no URL, Prefect would start a server itself."""
    if not (url := api_url()):
        raise InputError(
            "PREFECT_API_URL is not set. Set it to your server's address, such as "
            "http://127.0.0.1:4200/api, or start a server with `extabs up`."
        )
    try:
        with get_client(sync_client=True) as client:
            _greet(client, url)
            yield client
    except httpx.TransportError as error:
        raise UnavailableError(
            f"Cannot reach Prefect at {url}: {error}. Check PREFECT_API_URL, and that it is up."
        ) from error


def _greet(client: SyncPrefectClient, url: str) -> None:
    try:
        client.read_work_pools(limit=1)
    except httpx.HTTPStatusError as error:
        status = error.response.status_code
        fix = (
            "Set PREFECT_API_AUTH_STRING to its user:password."
            if status in {401, 403}
            else "Check that PREFECT_API_URL ends in /api, and the server's log."
        )
        raise InputError(f"Prefect at {url} answered {status}. {fix}") from error
