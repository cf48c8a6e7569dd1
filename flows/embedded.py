"""Running a flow with no Prefect server at hand.

The server runs in a thread, on loopback, with a database that is thrown away. Prefect's own
stand-in is a subprocess, which takes twice as long to start and outlives a killed run.
"""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

NO_TELEMETRY = {
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
    "DO_NOT_TRACK": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
}


@contextmanager
def prefect_api() -> Iterator[None]:
    """The server that PREFECT_API_URL names, else our own."""
    # extabs explains its own failures; Prefect would print each one again as a traceback.
    quiet = {"PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL"}
    os.environ.update(NO_TELEMETRY | quiet | dict(os.environ))
    bypass_proxy_on_loopback()
    if os.environ.get("PREFECT_API_URL"):
        from extabs.flows.connection import connected

        with connected():
            yield
        return
    with (
        TemporaryDirectory(prefix="extabs-", ignore_cleanup_errors=True) as home,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        os.environ.update(
            PREFECT_HOME=home,
            PREFECT_API_URL=f"http://127.0.0.1:{listener.getsockname()[1]}/api",
            PREFECT_SERVER_DATABASE_CONNECTION_URL=f"sqlite+aiosqlite:///{home}/prefect.db",
            PREFECT_SERVER_REGISTER_BLOCKS_ON_START="false",
            PREFECT_SERVER_LOGGING_LEVEL="CRITICAL",
            PREFECT_LOGGING_TO_API_ENABLED="false",
        )
        with _serving(listener):
            yield


def bypass_proxy_on_loopback() -> None:
    """httpx would send even a request for this machine to HTTP_PROXY."""
    exempt = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    if exempt != "*":
        hosts = ",".join(dict.fromkeys(filter(None, [*(exempt or "").split(","), "127.0.0.1"])))
        os.environ.update(no_proxy=hosts, NO_PROXY=hosts)


@contextmanager
def _serving(listener: socket.socket) -> Iterator[None]:
    import uvicorn
    from prefect.context import refresh_global_settings_context
    from prefect.events.worker import EventsWorker
    from prefect.server.api.server import create_app

    refresh_global_settings_context()
    server = uvicorn.Server(uvicorn.Config(create_app(ephemeral=True), log_config=None))
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    while thread.is_alive() and not server.started:
        thread.join(0.05)
    try:
        yield
    finally:
        EventsWorker.drain_all(timeout=5)
        server.should_exit = server.force_exit = True
        thread.join(5)
