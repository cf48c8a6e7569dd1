from functools import partial
from pathlib import Path

import pytest

from extabs_core.errors import ExtabsError, InputError
from extabs_core.registry import by_hand
from extabs_core.registry.garbage import collect_garbage
from extabs_core.registry.history import History
from extabs_core.registry.verify import verify
from extabs_core.store.record import DamagedError
from extabs_core.store.store import Store
from support.corpus import record, write_records
from support.faults import at_once, at_writes, once_at
from support.trained import trained
from support.walking import WORSE, copy_store, tiny_corpus, walk


def actions(store):
    return [event.decision.action for event in History(store, "default").events]


def test_two_identical_runs_at_once_promote_once(source, store_url, unbroken, recovers):
    runs = at_once(*[partial(walk, source, store_url)] * 2)

    assert [run.result for run in runs] == [unbroken.result] * 2
    assert recovers(store_url).built == []
    assert actions(Store(store_url)) == ["promoted"]


def test_promotions_at_once_are_all_recorded_in_one_line(store_url, tmp_path):
    one = trained(tmp_path)
    store = copy_store(one.store.url, store_url)
    models = {"a": one.first, "b": one.second, "c": one.first}

    at_once(*(partial(by_hand.promote, store, m.model_id, None, why) for why, m in models.items()))

    history = History(store, "default")
    assert sorted(event.decision.reason for event in history.events[2:]) == ["a", "b", "c"]
    assert verify(store).damage == []


def test_a_model_that_loses_the_race_is_judged_against_the_winner(source, store_url, recovers):
    with once_at("registry/", lambda: walk(source, store_url)):
        slower = walk(source, store_url, WORSE)

    assert slower.decision.figures["rival"] == "the champion"
    assert actions(Store(store_url)) == ["promoted", "declined"]
    recovers(store_url)


def test_two_rollbacks_at_once_go_back_one_model(tmp_path):
    one = trained(tmp_path)
    roll_back = partial(by_hand.roll_back, one.store, None, "a test")

    with once_at("registry/", roll_back), pytest.raises(InputError, match="has just changed"):
        roll_back()

    assert actions(one.store) == ["promoted", "promoted", "rolled-back"]


def test_gc_before_every_write_of_a_run_takes_nothing_from_it(source, tmp_path, recovers):
    store = Store(str(tmp_path / "store"))
    with at_writes(lambda *_: collect_garbage(store, 0, delete=True)):
        run = walk(source, store.url, until="evaluate")
    assert run.repairs == 0
    assert verify(store).damage == []
    recovers(store.url)


def test_gc_at_each_moment_of_a_cached_run_leaves_what_it_has_found(
    source, whole_store, unbroken, tmp_path
):
    with at_writes(lambda *_: None) as writes:
        walk(source, whole_store)
    for moment in range(len(writes)):
        store = copy_store(whole_store, tmp_path / str(moment))

        def collect(number, *_, store=store, moment=moment):
            return number == moment and collect_garbage(store, 0, delete=True)

        with at_writes(collect):
            run = walk(source, store.url)
        assert (run.result, run.repairs, verify(store).damage) == (unbroken.result, 0, []), moment


def test_gc_spares_old_shards_that_a_running_stage_has_found(tmp_path, store_url):
    source, store = tiny_corpus(tmp_path / "papers"), Store(store_url)
    walk(source, store_url, until="label")
    write_records(source / "train-more.jsonl", [record(500)])

    with once_at("artifacts/clean-shard", lambda: collect_garbage(store, 0, delete=True)):
        run = walk(source, store_url, until="label")

    assert store.manifest(run.made["clean"]).figures["shards_built"] == 1
    assert (run.repairs, verify(store).damage) == (0, [])


@pytest.mark.parametrize("moment", ["keys/label/", "artifacts/clean-plan"])
def test_a_whole_run_in_the_middle_of_gc_keeps_what_it_made(
    moment, source, whole_store, store_url, recovers
):
    store = copy_store(whole_store, store_url)
    with once_at(moment, lambda: walk(source, store_url)):
        collect_garbage(store, 0, delete=True)
    assert store.backend.list("artifacts/bundle")
    recovers(store_url)


@pytest.mark.parametrize("moment", ["keys/", "artifacts/bundle"])
def test_a_model_promoted_in_the_middle_of_gc_is_kept(moment, source, store_url):
    store, model = Store(store_url), walk(source, store_url, until="bundle")
    with once_at(moment, lambda: by_hand.promote(store, model.model_id, None, "a test")):
        collect_garbage(store, 0, delete=True)
    assert (actions(store), verify(store).damage) == (["promoted"], [])


def test_a_model_freed_in_the_middle_of_its_promotion_is_not_promoted(source, store_url):
    store, model = Store(store_url), walk(source, store_url, until="bundle")
    freeing = once_at("keep.txt", lambda: collect_garbage(store, 0, delete=True))
    with freeing, pytest.raises(DamagedError):
        by_hand.promote(store, model.model_id, None, "a test")
    assert (actions(store), verify(store).damage) == ([], [])


def rewrite(file):
    file.write_text(file.read_text().replace("holds", "fails"))


@pytest.mark.parametrize(
    ("change", "moment"),
    [(rewrite, "runs/"), (Path.unlink, "keys/scan"), (rewrite, "artifacts/clean-shard")],
)
def test_a_source_that_changes_under_a_run_fails_it(change, moment, store_url, tmp_path, recovers):
    source = tiny_corpus(tmp_path / "papers")
    changing = once_at(moment, lambda: change(source / "val.jsonl"))

    with changing, pytest.raises(ExtabsError, match=r"of the source .* changed during the run"):
        walk(source, store_url)

    assert not Store(store_url).backend.list("keys/clean")
    recovers(store_url)
