import functools
import os

import pytest
from hypothesis import settings

from extabs.flows.embedded import NO_TELEMETRY, prefect_api
from support.corpus import write_corpus
from support.models import tiny_model
from support.services import SeaweedFS

for name in [name for name in os.environ if name.startswith(("PREFECT_", "AWS_", "EXTABS_STORE"))]:
    del os.environ[name]
os.environ.update(NO_TELEMETRY, AWS_EC2_METADATA_DISABLED="true", OMP_WAIT_POLICY="PASSIVE")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def prefect():
    """One real Prefect server. The commands that tests start find it through the environment."""
    with prefect_api():
        yield


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    server = SeaweedFS(tmp_path_factory.mktemp("seaweedfs"))
    server.start()
    os.environ.update(server.environment)
    yield server
    server.stop()


@pytest.fixture(params=["local", "s3"])
def store_url(request, tmp_path):
    if request.param == "s3":
        return request.getfixturevalue("s3").new_url()
    return str(tmp_path / "store")


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """`tiny("bart")` is the folder of a tiny BART."""
    folder = tmp_path_factory.mktemp("models")
    return functools.cache(lambda architecture: tiny_model(architecture, folder / architecture))


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "papers")
