import hashlib
import os
from functools import partial

import pytest

from extabs_core.errors import InputError
from extabs_core.store.backend import Backend
from support.faults import at_once


@pytest.fixture
def backend(store_url):
    return Backend(f"{store_url}/[a-z] größe?*")


def test_an_odd_path_is_no_pattern(backend, store_url, tmp_path):
    neighbour = Backend(f"{store_url}/a größe--")
    neighbour.write("folder/file", b"theirs")
    (tmp_path / "[up]").write_bytes(b"ours")

    backend.upload(tmp_path / "[up]", "folder/file")
    backend.download("folder/file", tmp_path / "[down]" / "file")

    assert (tmp_path / "[down]" / "file").read_bytes() == b"ours"
    assert backend.digest("folder/file") == hashlib.sha256(b"ours").hexdigest()
    assert {path: entry.size for path, entry in backend.list("folder").items()} == {
        "folder/file": 4
    }
    backend.delete("folder/file")
    assert (backend.list("folder"), neighbour.read("folder/file")) == ({}, b"theirs")


def test_what_is_not_there_is_told_from_what_is_empty(backend):
    backend.write("folder/empty", b"")
    assert backend.read_all(["folder/empty", "absent"]) == {"folder/empty": b"", "absent": None}
    assert [backend.is_file(p) for p in ("folder/empty", "folder", "absent")] == [
        True,
        False,
        False,
    ]
    assert (backend.digest("absent"), backend.list("fold")) == (None, {})


def test_a_stamp_changes_with_the_content(backend):
    stamps = set()
    for data in (b"one", b"two"):
        backend.write("folder/file", data)
        stamps.add(backend.list("folder")["folder/file"].stamp)
    assert len(stamps) == 2


def test_of_several_creators_one_wins(backend):
    contents = [b"first", b"second", b"third"]
    won = at_once(*(partial(backend.create, "folder/file", data) for data in contents))
    assert sorted(won) == [False, False, True]
    assert backend.read("folder/file") == contents[won.index(True)]


def test_a_write_outlasts_the_clearing_of_its_folder(tmp_path, monkeypatch):
    backend, fsync = Backend(str(tmp_path)), os.fsync

    def clear(descriptor):
        monkeypatch.setattr(os, "fsync", fsync)
        for path in backend.list("top"):
            backend.delete(path)

    monkeypatch.setattr(os, "fsync", clear)
    backend.write("top/inner/file", b"whole")
    assert backend.read("top/inner/file") == b"whole"


def test_a_folder_that_cannot_be_read_is_not_taken_for_an_empty_one(tmp_path, monkeypatch):
    backend, scandir = Backend(str(tmp_path)), os.scandir
    backend.write("registry/default/event", b"{}")

    def refuse(path):
        if path.endswith("default"):
            raise PermissionError(path)
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        with pytest.raises(InputError, match="your access"):
            backend.list("registry")
