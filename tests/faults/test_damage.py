import re

import pytest

from extabs_core.registry.verify import verify
from extabs_core.store import backend
from extabs_core.store.manifest import KEEP_MARK
from extabs_core.store.store import Store
from support.faults import flip, lose, truncate
from support.running import built, train
from support.walking import TINY, copy_store, files_in, walk


def one_of_each_kind(store):
    kinds = {re.sub(r"[0-9a-f]{16,}", "", path): path for path in files_in(store.url)}
    return [path for path in kinds.values() if not path.endswith(KEEP_MARK)]


def is_harmless_to_lose(path):
    return path.startswith(("keys/", "runs/", "registry-copy/", "extabs-store"))


@pytest.mark.parametrize(("turn", "fault"), list(enumerate([truncate, flip, lose])))
def test_damage_to_each_kind_of_file_is_named_and_mended(
    turn, fault, whole_store, recovers, tmp_path
):
    paths = one_of_each_kind(Store(str(whole_store)))[turn::3]
    paths = [path for path in paths if not (fault is lose and is_harmless_to_lose(path))]
    assert len(paths) > 10
    for number, path in enumerate(paths):
        store = copy_store(whole_store, tmp_path / str(number))
        fault(store, path)
        folder = "/".join(path.split("/")[:3])
        assert [one for one in verify(store).damage if store.backend.url_of(folder) in one], path
        recovers(store.url)


@pytest.mark.parametrize(
    ("fault", "stage", "name"),
    [
        (truncate, "clean-shard", "papers.parquet"),
        (flip, "bundle", "sentences.txt"),
        (lose, "label-shard", "manifest.json"),
        (lose, "train-extractor", "manifest.json"),
    ],
)
def test_a_run_rebuilds_damage_that_nobody_has_reported_and_says_so(
    fault, stage, name, whole_store, store_url, recovers, caplog
):
    store = copy_store(whole_store, store_url)
    fault(store, next(p for p in store.backend.list(f"artifacts/{stage}") if p.endswith(name)))

    assert recovers(store_url).built == [stage.removesuffix("-shard")]
    assert re.search(rf"artifacts/{stage}/.* is damaged: .* It will be rebuilt", caplog.text)


@pytest.mark.usefixtures("prefect")
def test_bits_that_rot_under_an_unchanged_stamp_send_the_flow_back(
    source, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(backend, "stamp", lambda info: str(info["size"]))
    store = Store(str(tmp_path / "store"))
    walk(source, store.url, until="label")
    flip(store, next(p for p in store.backend.list("artifacts/label-shard") if "parquet" in p))

    outcome = train(source, store.url, *TINY, until="train-extractor")

    assert built(outcome) == ["label", "train-extractor"]
    assert "labels.parquet has changed since it was written. Going back" in caplog.text
    assert verify(store).damage == []
