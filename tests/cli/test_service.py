import socket

import pytest

from support.running import command
from support.stack import bare_environment


@pytest.fixture
def refusal(tmp_path):
    def refusal(*arguments, status=2, **variables):
        home = {"PREFECT_HOME": str(tmp_path / "prefect")}
        done = command(*arguments, cwd=tmp_path, env=bare_environment() | home | variables)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        return done.stderr

    return refusal


def test_deploy_says_which_server_it_lacks(refusal, corpus):
    assert "PREFECT_API_URL is not set" in refusal("deploy", corpus)

    with socket.socket() as ours:  # Bound, so that no one else has the port, but not listening.
        ours.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{ours.getsockname()[1]}/api"
        assert f"Cannot reach Prefect at {url}" in refusal(
            "deploy", corpus, status=1, PREFECT_API_URL=url
        )


def test_a_gpu_worker_without_a_gpu_refuses_to_start(refusal):
    assert "--allow-cpu" in refusal("worker", "gpu", CUDA_VISIBLE_DEVICES="")


def test_up_names_a_port_that_is_taken(refusal, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in refusal("up", "--port", port, "--store", tmp_path / "store")
