"""The whole service on one machine: a Prefect server, a store, and a worker for each pool."""

import logging
import os
import signal
import socket
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import NoReturn

import httpx
from prefect.context import refresh_global_settings_context

from extabs.deployments.home import HOST, WEED_PARTS, Home
from extabs.deployments.services import Service
from extabs_core.errors import ExtabsError, InputError
from extabs_core.store.store import Store

log = logging.getLogger(__name__)

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_WATCH_SECONDS = 5


@contextmanager
def running_stack(home: Home, database: str | None) -> Iterator[list[Service]]:
    """Start it all, with this process as a client. A signal ends the block, and all is stopped."""
    server_settings = _server_settings(home, database)
    for stop in _STOP_SIGNALS:
        signal.signal(stop, _interrupt)
    with suppress(KeyboardInterrupt), home.owned(), ExitStack() as started:
        _check_free(home.ports)
        log.info("Starting. The logs are in %s", home.logs)
        os.environ.update(home.write_client_environment(), PREFECT_HOME=str(home.path / "prefect"))
        os.environ.pop("EXTABS_DATABASE_URL", None)  # Only the server needs its password.
        refresh_global_settings_context()
        services = [server := started.enter_context(_server(home, server_settings))]
        if home.serves_store:
            services.append(seaweedfs := started.enter_context(_seaweedfs(home)))
            seaweedfs.wait_until(lambda: _takes_writes(home))
        server.wait_until(lambda: _answers(f"{home.address}/api/health"))
        yield services + [started.enter_context(_worker(home, pool)) for pool in ("gpu", "cpu")]


def keep_alive(services: Sequence[Service]) -> NoReturn:
    while True:
        time.sleep(_WATCH_SECONDS)
        for service in services:
            if not service.alive:
                log.warning("The %s ended, and is started again. See %s", service.name, service.log)
                service.stop()
                service.start()


def _interrupt(*_: object) -> NoReturn:
    for stop in _STOP_SIGNALS:  # A second Ctrl-C would leave the rest running.
        signal.signal(stop, signal.SIG_IGN)
    log.info("Stopping.")
    raise KeyboardInterrupt


def _server_settings(home: Home, database: str | None) -> dict[str, str]:
    if not database:
        url = f"sqlite+aiosqlite:///{home.path}/prefect/prefect.db"
    elif database.startswith(("postgres://", "postgresql://", "postgresql+asyncpg://")):
        url = f"postgresql+asyncpg://{database.partition('://')[2]}"
    else:
        raise InputError("The database's URL must look like postgresql://USER:PASSWORD@HOST/NAME.")
    return {
        "PREFECT_SERVER_DATABASE_CONNECTION_URL": url,
        # By default the server copies its UI into site-packages, where it may not write.
        "PREFECT_SERVER_UI_STATIC_DIRECTORY": str(home.path / "prefect" / "ui"),
    }


def _server(home: Home, settings: dict[str, str]) -> Service:
    login = {"PREFECT_SERVER_API_AUTH_STRING": os.environ["PREFECT_API_AUTH_STRING"]}
    start = ["-m", "prefect", "server", "start", "--host", HOST, "--port", str(home.port)]
    return Service("server", [sys.executable, *start], os.environ | settings | login, home.logs)


def _seaweedfs(home: Home) -> Service:
    """SeaweedFS takes the AWS keys in its environment as the only ones that it accepts."""
    home.seaweedfs.mkdir(exist_ok=True)
    command = [
        *("weed", "server", f"-dir={home.seaweedfs}", f"-ip={HOST}", f"-ip.bind={HOST}"),
        *("-master.telemetry=false", "-master.volumeSizeLimitMB=1024", "-volume.max=0"),
        *("-s3", "-s3.port.iceberg=0", "-volume.preStopSeconds=0"),
        *(f"-{part}.port={home.port_of(part)}" for part in WEED_PARTS),
    ]
    return Service("store", command, dict(os.environ), home.logs)


def _worker(home: Home, pool: str) -> Service:
    command = [sys.executable, "-m", "extabs.cli", "worker", pool]
    flags = ["--allow-cpu"] if pool == "gpu" else []
    return Service(f"{pool}-worker", command + flags, dict(os.environ), home.logs)


def _check_free(ports: Sequence[int]) -> None:
    for port in ports:
        try:
            socket.create_server((HOST, port)).close()
        except (OSError, OverflowError) as error:
            raise InputError(f"Cannot listen on port {port}: {error}. Change --port.") from error


def _answers(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False).is_success
    return False


def _takes_writes(home: Home) -> bool:
    with suppress(ExtabsError):
        return _answers(f"http://{HOST}:{home.port_of('s3')}/healthz") and bool(
            Store(home.store).create()
        )
    return False
