"""Real servers on loopback, started by the tests and stopped by process id."""

import json
import os
import shutil
import socket
import subprocess
import time
import uuid
from contextlib import ExitStack, suppress

import pytest

S3_KEY, S3_SECRET = "test-access-key", "test-secret-0f3a9c"


def need_program(name, install):
    """The program's path. Its absence skips the test, except in CI, which lets none skip."""
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name}: {install}")
    return path


def free_ports(count):
    """Ports that are free, as are those 10,000 above, where SeaweedFS also listens."""
    ports = []
    with ExitStack() as held:
        for port in range(11_000 + os.getpid() % 900 * 10, 22_000):
            with suppress(OSError):
                for one in (port, port + 10_000):
                    held.enter_context(socket.create_server(("127.0.0.1", one)))
                ports.append(port)
            if len(ports) == count:
                return ports
    raise RuntimeError("no free ports")


def wait_until(condition, seconds=120, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{what} did not come true in {seconds} s")
        time.sleep(0.1)
    return value


class SeaweedFS:
    def __init__(self, folder):
        self._weed = need_program("weed", "micromamba create -p .tools -c conda-forge seaweedfs")
        self._folder, self._ports = folder, free_ports(4)
        self.environment = {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self._ports[0]}",
            "AWS_ACCESS_KEY_ID": S3_KEY,
            "AWS_SECRET_ACCESS_KEY": S3_SECRET,
            "AWS_DEFAULT_REGION": "us-east-1",
        }
        credentials = [{"accessKey": S3_KEY, "secretKey": S3_SECRET}]
        identity = {"name": "test", "credentials": credentials, "actions": ["Admin"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))

    def start(self):
        ports = zip(("s3", "master", "volume", "filer"), self._ports, strict=True)
        command = [
            *(self._weed, "server", f"-dir={self._folder}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
            *("-master.telemetry=false", "-master.volumeSizeLimitMB=256", "-volume.max=50"),
            *("-s3", "-s3.port.iceberg=0", f"-s3.config={self._folder / 's3.json'}"),
            *(f"-{part}.port={port}" for part, port in ports),
        ]
        with (self._folder / "weed.log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_until(self._takes_writes, what="SeaweedFS")

    def stop(self):
        self._process.kill()
        self._process.wait()

    def new_url(self):
        return f"s3://extabs/{uuid.uuid4().hex}"

    def _takes_writes(self):
        import botocore.exceptions
        import s3fs

        endpoint = self.environment["AWS_ENDPOINT_URL"]
        fs = s3fs.S3FileSystem(
            key=S3_KEY, secret=S3_SECRET, endpoint_url=endpoint, skip_instance_cache=True
        )
        with suppress(OSError, botocore.exceptions.BotoCoreError):
            socket.create_connection(("127.0.0.1", self._ports[0])).close()
            fs.makedirs("extabs", exist_ok=True)
            fs.pipe_file("extabs/ready", b"ready")
            return True
        return False
