import json
import os
import subprocess
from pathlib import Path

import pytest
from typer.main import get_command

from extabs.cli.main import app
from support.services import need_program

DOCKER = Path(__file__).parents[2] / "docker"
PASSWORDS = {"DATABASE_PASSWORD": "d", "PREFECT_PASSWORD": "p", "STORE_PASSWORD": "s"}


def config(*files, passwords=PASSWORDS):
    compose = need_program(
        "docker-compose", "micromamba create -p .tools -c conda-forge docker-compose"
    )
    flags = [part for name in ("compose.yaml", *files) for part in ("--file", DOCKER / name)]
    return subprocess.run(
        [compose, "--env-file", os.devnull, *flags, "config", "--format", "json"],
        env={"PAPERS": "/srv/papers", **passwords},
        capture_output=True,
        text=True,
    )


def services(*files):
    return json.loads(config(*files).stdout)["services"]


@pytest.mark.parametrize("missing", PASSWORDS)
def test_there_is_no_default_password(missing):
    refused = config(passwords=PASSWORDS | {missing: ""})
    assert refused.returncode != 0
    assert missing in refused.stderr


def test_ports_are_published_on_loopback_alone():
    ports = [port for service in services().values() for port in service.get("ports", ())]
    assert {(port["host_ip"], port["target"]) for port in ports} == {
        ("127.0.0.1", 4200),
        ("127.0.0.1", 8333),
    }


@pytest.mark.parametrize(("files", "has_gpu"), [((), True), (("compose.no-gpu.yaml",), False)])
def test_the_gpu_worker_gets_a_gpu_or_leave_to_do_without(files, has_gpu):
    worker = services(*files)["gpu-worker"]
    _, name, *arguments = worker["command"]
    options = get_command(app).commands[name].make_context(name, arguments).params

    assert (options["role"], options["allow_cpu"]) == ("gpu", not has_gpu)
    assert ("nvidia" in json.dumps(worker.get("deploy"))) == has_gpu
