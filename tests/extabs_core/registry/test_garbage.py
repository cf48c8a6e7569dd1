import os
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from extabs_core.registry import by_hand
from extabs_core.registry.garbage import collect_garbage
from extabs_core.registry.verify import verify
from extabs_core.store.checkpoints import Checkpoints
from extabs_core.store.runs import Run, list_runs
from extabs_core.store.store import Store
from support.corpus import record, write_records
from support.faults import Killed, killed_at
from support.trained import trained
from support.walking import WORSE, copy_store, files_in, tiny_corpus, walk


@pytest.fixture
def one(tmp_path):
    return trained(tmp_path)


def age(store, days=100):
    """As if all that the store holds had been written that long ago."""
    for run in list_runs(store):
        save(store, run.model_copy(update={"renewed": run.renewed - timedelta(days)}))
    for path in files_in(store.url):
        os.utime(store.backend.url_of(path), (time.time() - days * 86_400,) * 2)


def save(store, run):
    store.backend.write(f"runs/{run.id}.json", run.to_bytes())


def folders(store):
    return {"/".join(path.split("/")[:3]) for path in store.backend.list("artifacts")}


def test_it_lists_what_it_would_free_and_keeps_every_former_champion(one, store_url):
    by_hand.roll_back(one.store, None, "a test")
    walk(one.source, one.store.url, "extract.sentences=2", until="bundle")
    store = copy_store(one.store.url, store_url)
    before = store.backend.list("artifacts")

    listed = collect_garbage(store, 0, delete=False)
    assert store.backend.list("artifacts") == before
    assert collect_garbage(store, 0, delete=True) == listed

    freed = before.keys() - store.backend.list("artifacts").keys()
    assert sum(item.size for item in listed) == sum(before[path].size for path in freed)
    assert folders(store) == {one.first.made["bundle"].path, one.second.made["bundle"].path}
    assert (verify(store).damage, collect_garbage(store, 0, delete=True)) == ([], [])


def test_a_recent_run_keeps_old_artifacts_with_their_shards_and_plan(tmp_path):
    source, store = tiny_corpus(tmp_path / "papers"), Store(str(tmp_path / "store"))
    old = walk(source, store.url, WORSE, until="extract")
    walk(source, store.url, until="extract")
    age(store)
    walk(source, store.url, until="extract")

    freed = collect_garbage(store, 30, delete=True)

    assert sorted(item.kind for item in freed) == ["extract", "extract-shard", "extract-shard"]
    assert old.made["extract"].path not in folders(store)
    assert walk(source, store.url, until="extract").built == []
    write_records(source / "a-first.jsonl", [record(500)])
    grown = walk(source, store.url, until="clean")
    assert store.manifest(grown.made["clean"]).figures["shards_built"] == 1


def test_the_shards_of_a_stage_that_failed_are_kept_for_the_next_run(one, tmp_path):
    store = Store(str(tmp_path / "store"))
    with pytest.raises(Killed), killed_at(lambda _, path: path.startswith("artifacts/label/")):
        walk(one.source, store.url)
    age(store, days=1)

    assert [item.kind for item in collect_garbage(store, 30, delete=True)] == ["label"]
    resumed = walk(one.source, store.url, until="label")
    assert store.manifest(resumed.made["label"]).figures == {}


@pytest.mark.parametrize(
    ("status", "idle", "is_built", "days", "kept"),
    [
        ("running", timedelta(0), False, 0, True),
        ("running", timedelta(0), True, 0, True),
        ("running", timedelta(minutes=10), False, 0, False),
        ("failed", timedelta(days=2), False, 30, True),
        ("failed", timedelta(days=2), True, 30, False),
        ("failed", timedelta(days=40), False, 30, False),
    ],
)
def test_a_checkpoint_is_kept_while_it_may_be_resumed(
    one, tmp_path, status, idle, is_built, days, kept
):
    key = one.store.manifest(one.first.made["bundle"]).key if is_built else "a" * 32
    checkpoints = Checkpoints(one.store, key)
    checkpoints.save(5, write_records(tmp_path / "step" / "weights", [1]).parent)
    age(one.store)
    fields = {"status": status, "renewed": datetime.now(UTC) - idle, "keys": (key,)}
    save(one.store, Run(id="x", flow="test", name="default", source="papers", **fields))

    collect_garbage(one.store, days, delete=True)

    assert checkpoints.steps() == ([5] if kept else [])


def test_abandoned_writes_go_and_other_peoples_files_stay(one):
    theirs = [
        "artifacts/plots/figure.png",
        "keys/id.json",
        "checkpoints/model.pt",
        "runs/a.partial",
    ]
    old, new = (f"keys/clean/.{digit * 32}.partial" for digit in "01")
    for path in [*theirs, old]:
        one.store.backend.write(path, b"data")
    age(one.store)
    one.store.backend.write(new, b"data")

    collect_garbage(one.store, 0, delete=True)

    assert [p for p in [*theirs, old, new] if one.store.backend.is_file(p)] == [*theirs, new]
    assert not Path(one.store.backend.url_of("artifacts/label-shard")).exists()


def test_a_former_champion_outlives_the_loss_of_the_whole_history(one):
    one.store.remove(path for path in files_in(one.store.url) if path.startswith("registry"))
    collect_garbage(one.store, 0, delete=True)
    assert folders(one.store) == {one.first.made["bundle"].path, one.second.made["bundle"].path}
