import os

import pytest

from extabs_core.evaluation import scores
from extabs_core.registry.history import History
from extabs_core.registry.verify import verify
from extabs_core.store.store import Store
from support.walking import tiny_corpus, walk


@pytest.fixture(scope="module", autouse=True)
def _quick():
    """The bootstrap and waiting for the disk would take half of each of some hundreds of runs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scores, "RESAMPLES", 40)
        patch.setattr(os, "fsync", lambda _: None)
        yield


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return tiny_corpus(tmp_path_factory.mktemp("faults") / "papers")


@pytest.fixture(scope="module")
def whole_store(source):
    return source.with_name("unbroken")


@pytest.fixture(scope="module")
def unbroken(source, whole_store, _quick):
    return walk(source, whole_store)


@pytest.fixture
def recovers(source, unbroken):
    """Runs again, and checks what is promised after every fault."""

    def check(url):
        again, store = walk(source, url), Store(str(url))
        assert again.result == unbroken.result
        assert verify(store).damage == []
        assert History(store, "default").champion.model == unbroken.made["bundle"]
        return again

    return check
