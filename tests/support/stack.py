"""`extabs up` as a user starts it, and the Prefect API as its UI calls it."""

import json
import os
import shlex
import signal
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import psutil
import s3fs

from support.running import EXTABS, command
from support.services import free_ports

PATIENCE = 600
FINAL = {"COMPLETED", "FAILED", "CRASHED", "CANCELLED"}


def eventually(condition, what):
    """Asks but once a second, since the server shares its cores with the runs."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{what} did not come in {PATIENCE} s")
        time.sleep(1)
    return value


def port_run(length):
    """The first of `length` free ports in a row."""
    ports = free_ports(40)
    return next(port for port in ports if set(range(port, port + length)) <= set(ports))


def bare_environment():
    """Without what other tests' fixtures have set, for servers of their own."""
    theirs = ("PREFECT_", "AWS_", "EXTABS_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(theirs)}
    return kept | {"AWS_EC2_METADATA_DISABLED": "true"}


class Stack:
    def __init__(self, home, port, **environment):
        self.home, self.port, self.address = home, port, f"http://127.0.0.1:{port}"
        self.output = home.with_name("up.log")
        self._own_environment = bare_environment() | environment

    @contextmanager
    def up(self, *arguments):
        try:
            self.start_up(*arguments)
            yield self
        finally:
            self.press_ctrl_c()

    def start_up(self, *arguments):
        with self.output.open("w") as output:
            self.process = subprocess.Popen(
                [EXTABS, "up", "--home", self.home, "--port", str(self.port), *arguments],
                env=self._own_environment,
                stdout=output,
                stderr=output,
            )
        eventually(self._is_up, "the UI's address")

    def press_ctrl_c(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)

    def _is_up(self):
        assert self.process.poll() is None, self.output.read_text()
        return f"UI: {self.address}" in self.output.read_text()

    @property
    def variables(self):
        words = shlex.split((self.home / "env").read_text())
        return dict(word.split("=", 1) for word in words if word != "export")

    def processes(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def bucket(self):
        variables = self.variables
        return s3fs.S3FileSystem(
            key=variables["AWS_ACCESS_KEY_ID"],
            secret=variables["AWS_SECRET_ACCESS_KEY"],
            endpoint_url=variables["AWS_ENDPOINT_URL"],
            use_listings_cache=False,
        )

    def extabs(self, *arguments, cwd=None, **changed):
        home = {"PREFECT_HOME": str(self.home / "prefect")}
        return command(
            *arguments, cwd=cwd, env=bare_environment() | home | self.variables | changed
        )

    def call(self, path, body=None):
        """A GET or, with a body, a POST."""
        response = httpx.request(
            "GET" if body is None else "POST",
            f"{self.address}/api/{path}",
            json=body,
            auth=tuple(self.variables["PREFECT_API_AUTH_STRING"].split(":", 1)),
            timeout=PATIENCE,
        )
        assert response.is_success, response.text
        return response.json() if response.content else None

    def every(self, kind):
        found = []
        while page := self.call(f"{kind}/filter", {"offset": len(found)}):
            found += page
        return found

    def deployment(self, flow, name):
        return self.call(f"deployments/name/extabs-{flow}/{name}")

    def start(self, flow, name, **body):
        path = f"deployments/{self.deployment(flow, name)['id']}/create_flow_run"
        return self.call(path, body)

    def set_state(self, run, kind, name):
        self.call(f"flow_runs/{run['id']}/set_state", {"state": {"type": kind, "name": name}})

    def cancel(self, run):
        self.set_state(run, "CANCELLING", "Cancelling")

    def now(self, run):
        return self.call(f"flow_runs/{run['id']}")

    def ended(self, run):
        eventually(lambda: self.now(run)["state_type"] in FINAL, f"the end of {run['name']}")
        return self.now(run)

    def children(self, run):
        wanted = {"parent_flow_run_id": {"any_": [run["id"]]}}
        return self.call(
            "flow_runs/filter", {"flow_runs": wanted, "sort": "EXPECTED_START_TIME_ASC"}
        )

    def of_run(self, kind, run):
        """A run's logs or artifacts."""
        return self.call(f"{kind}/filter", {kind: {"flow_run_id": {"any_": [run["id"]]}}})

    def save_webhook(self, name, url):
        kind = self.call("block_types/slug/custom-webhook")
        (schema, *_) = self.call(
            "block_schemas/filter", {"block_schemas": {"block_type_id": {"any_": [kind["id"]]}}}
        )
        data = {"name": name, "url": url, "json_data": {"text": "{{subject}}\n{{body}}"}}
        ids = {"block_type_id": kind["id"], "block_schema_id": schema["id"]}
        self.call("block_documents/", {"name": name, "data": data, **ids})


@contextmanager
def webhook():
    """Yields a URL, and the list of the texts that are posted to it."""
    texts = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            texts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
            self.send_response(204)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", texts
        server.shutdown()
