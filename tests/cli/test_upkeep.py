import json

import pytest

from support.commanding import extabs
from support.faults import flip
from support.trained import trained
from support.walking import files_in


@pytest.fixture
def one(tmp_path, monkeypatch):
    found = trained(tmp_path)
    monkeypatch.setenv("EXTABS_STORE", found.store.url)
    return found


def test_verify_names_what_is_damaged_and_fails(one):
    status, out, _ = extabs("verify")
    assert (status, out.splitlines()[-1]) == (0, "Nothing is damaged.")

    folder = one.second.made["split"].path
    flip(one.store, f"{folder}/splits.parquet")

    status, out, errors = extabs("verify")
    assert status == 1
    assert f"{folder} is damaged: splits.parquet has changed" in out
    assert "extabs run" in errors
    assert len(json.loads(extabs("verify", "--json").out)["damage"]) == 1


def test_gc_only_lists_until_it_is_told_to_delete(one):
    before = files_in(one.store.url)
    assert "Nothing to free" in extabs("gc", "--delete").out
    listing = extabs("gc", "--days", 0).out
    assert all(text in listing for text in ("train-extractor", " kB", "--delete would free"))
    assert files_in(one.store.url) == before

    freed = json.loads(extabs("gc", "--days", 0, "--delete", "--json").out)

    assert freed["bytes"] == sum(item["bytes"] for item in freed["items"]) > 0
    assert len(files_in(one.store.url)) < len(before) / 2
    assert extabs("verify").status == 0


@pytest.mark.parametrize("name", ["verify", "gc", "models"])
def test_a_mistyped_store_is_neither_passed_nor_made(name, tmp_path):
    status, _, errors = extabs(name, "--store", tmp_path / "typo")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert "There is no store" in errors
