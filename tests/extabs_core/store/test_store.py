import json

import pyarrow as pa
import pytest

from extabs_core.errors import InputError
from extabs_core.hashing import digest_of
from extabs_core.store import backend
from extabs_core.store.checkpoints import Checkpoints
from extabs_core.store.manifest import Manifest, Pointer, Recipe
from extabs_core.store.record import DamagedError
from extabs_core.store.store import STORE_FILE, Store
from support.faults import flip, once_at, truncate

RECIPE = Recipe("stage", 1)


@pytest.fixture
def store(tmp_path):
    return Store(str(tmp_path / "store")).create()


def build(store, numbers=(1, 2, 3)):
    rows = [{"n": n} for n in numbers]
    return store.build(RECIPE, lambda out: out.write_table("t", pa.schema({"n": "int64"}), rows))


def signed(fields):
    return json.dumps({**fields, "checksum": digest_of(fields)}).encode()


def test_a_digest_follows_the_rows_and_not_their_order(store):
    first, shuffled, other = build(store), build(store, (3, 1, 2)), build(store, (1, 2, 2))
    assert first.digest == shuffled.digest != other.digest
    assert [row["n"] for row in store.rows(first, "t")] == [1, 2, 3]
    assert store.find(RECIPE) == other


def test_a_stage_that_fails_commits_nothing(store):
    def fill(out):
        out.path("half").write_text("half")
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        store.build(RECIPE, fill)
    assert (store.find(RECIPE), store.backend.list("artifacts")) == (None, {})


def test_a_file_that_vanishes_during_a_commit_gets_no_manifest(store):
    def fill(out):
        for name in ("a.txt", "b.txt"):
            out.path(name).write_text(name)

    clearing = once_at("b.txt", lambda: store.remove(store.backend.list("artifacts")))
    with clearing, pytest.raises(DamagedError, match=r"a\.txt did not arrive"):
        store.build(RECIPE, fill)
    assert store.find(RECIPE) is None


def test_a_lookup_hashes_only_a_file_whose_stamp_has_changed(store, monkeypatch):
    path, hashed, digest = f"{build(store).path}/t.parquet", [], store.backend.digest
    monkeypatch.setattr(store.backend, "digest", lambda one: hashed.append(one) or digest(one))
    assert store.find(RECIPE)
    assert hashed == []

    store.backend.write(path, store.backend.read(path))
    assert store.find(RECIPE)
    assert hashed == [path]


def test_rot_is_found_on_reading_and_mended_in_place(store, monkeypatch):
    monkeypatch.setattr(backend, "stamp", lambda info: str(info["size"]))
    first = build(store)
    flip(store, f"{first.path}/t.parquet")
    assert store.find(RECIPE) == first

    with pytest.raises(DamagedError, match=r"t\.parquet has changed"):
        list(store.rows(first, "t"))

    assert store.find(RECIPE) is None
    assert build(store).path == first.path
    assert len(list(store.rows(first, "t"))) == 3


def test_another_artifacts_manifest_is_damage(store):
    first, second = build(store), build(store, [4])
    store.backend.write(f"{second.path}/manifest.json", first.to_bytes())
    assert store.find(RECIPE) is None


@pytest.mark.parametrize("name", ["../outside", "/outside", "inner/../../outside"])
def test_a_manifest_cannot_name_a_file_outside_its_folder(store, name):
    fields = build(store).model_dump(mode="json")
    fields["files"] = {name: fields["files"]["t.parquet"]}
    with pytest.raises(DamagedError, match="no valid manifest"):
        Manifest.from_bytes(signed(fields), "url")


@pytest.mark.parametrize("data", [b"", b"[1]", b"7", b"\xff\xfe\x00", b'{"checksum": 1}'])
def test_what_is_no_record_is_damage(data):
    with pytest.raises(DamagedError, match="url is damaged"):
        Pointer.from_bytes(data, "url")


def test_a_later_format_is_refused(store):
    with pytest.raises(InputError, match="Upgrade extabs"):
        Pointer.from_bytes(signed({"format": 2}), "url")
    store.backend.write(STORE_FILE, b'{"format": 2}')
    with pytest.raises(InputError, match="Upgrade extabs"):
        store.create()


def test_only_a_whole_checkpoint_is_restored(store_url, tmp_path):
    store = Store(f"{store_url}/[1]")
    checkpoints = Checkpoints(store, RECIPE.key)
    (tmp_path / "saved").mkdir()
    for step in (9, 10, 100):
        (tmp_path / "saved" / "weights").write_text(f"step {step}")
        checkpoints.save(step, tmp_path / "saved")
    truncate(
        store, next(p for p in store.backend.list("checkpoints") if "/100/" in p and "wei" in p)
    )

    assert checkpoints.steps() == [100, 10, 9]
    assert not checkpoints.restore(100, tmp_path / "restored")
    assert checkpoints.restore(10, tmp_path / "restored")
    assert (tmp_path / "restored" / "weights").read_text() == "step 10"
    checkpoints.keep_only([100])
    assert checkpoints.steps() == [100]


def test_a_choice_that_a_later_version_added_is_no_damage():
    pointer = {"format": 1, "artifact": {"path": "a", "digest": "1", "protocol": "oracular"}}
    with pytest.raises(InputError, match=r"artifact\.protocol=oracular\. Upgrade extabs"):
        Pointer.from_bytes(signed(pointer), "url")
