"""The environment of workers and their runs. Prefect reads it when it is first imported."""

import os

from extabs.flows.embedded import NO_TELEMETRY, bypass_proxy_on_loopback

HEARTBEAT_SECONDS = 30  # The least that Prefect allows.

RUN_ENVIRONMENT = {
    **NO_TELEMETRY,
    "OMP_WAIT_POLICY": "PASSIVE",
    "PREFECT_FLOWS_HEARTBEAT_FREQUENCY": str(HEARTBEAT_SECONDS),
}
# A run waits for a worker's next look once for itself, and once for each of its children.
_WORKER_ENVIRONMENT = {**RUN_ENVIRONMENT, "PREFECT_WORKER_QUERY_SECONDS": "3"}


def use_worker_environment() -> None:
    os.environ.update(_WORKER_ENVIRONMENT | dict(os.environ))
    bypass_proxy_on_loopback()
