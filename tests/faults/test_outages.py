import json
import os
import threading

import pytest

from extabs_core.errors import ExtabsError, UnavailableError
from extabs_core.registry.history import History
from extabs_core.store.store import Store
from support.faults import at_writes, no_room, once_at
from support.running import command, train
from support.settings import as_flags
from support.walking import TINY, walk


@pytest.mark.parametrize("place", ["artifacts/label-shard", "keys/split", "registry/", "-copy/"])
def test_a_full_store_says_so(place, source, tmp_path, recovers):
    filling = at_writes(lambda _n, _b, path, _d: place in path and no_room())
    with filling, pytest.raises(UnavailableError, match=r"The store .* is full.*extabs gc"):
        walk(source, tmp_path / "store")

    assert not list(tmp_path.rglob("*.partial"))
    recovers(tmp_path / "store")


@pytest.mark.parametrize("stage", ["clean", "train-extractor", "bundle"])
def test_a_full_scratch_folder_says_so(stage, source, store_url, recovers, monkeypatch):
    build = Store.build

    def build_without_room(store, recipe, fill):
        def cramped(out):
            with no_room():
                fill(out)

        return build(store, recipe, cramped if recipe.stage == stage else fill)

    with monkeypatch.context() as patch:
        patch.setattr(Store, "build", build_without_room)
        with pytest.raises(ExtabsError, match=r"The scratch folder .* is full.*TMPDIR"):
            walk(source, store_url)

    assert stage in recovers(store_url).built


@pytest.mark.usefixtures("prefect")
def test_the_flow_outlasts_a_restart_of_s3_in_the_middle_of_a_stage(source, s3, recovers):
    url, restart = s3.new_url(), threading.Timer(8, s3.start)

    with once_at("keys/label-shard", lambda: (s3.stop(), restart.start())):
        outcome = train(source, url, *TINY)
    restart.join()

    assert outcome.promotion.action == "promoted"
    assert recovers(url).built == []


@pytest.mark.usefixtures("prefect")
def test_losing_the_prefect_database_costs_nothing(source, tmp_path):
    """With no server named, the command starts one on an empty database."""
    alone = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")}
    store = Store(str(tmp_path / "store"))
    first, events = train(source, store.url, *TINY).to_json(), History(store, "default").events

    process = command("run", source, "--store", store.url, "--json", *as_flags(TINY), env=alone)

    second = json.loads(process.stdout)
    assert {stage["status"] for stage in second["stages"]} == {"cached"}
    assert second["model"] == first["model"]
    assert History(store, "default").events == events
    facts = events[0].decision.facts
    assert facts.test["extract"]["rouge1"] == second["scores"]["extract"]["rouge1"]
    assert facts.settings["clean.shard_size"] == 12
