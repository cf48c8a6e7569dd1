import gzip

import pytest

from extabs_core.errors import ExtabsError
from extabs_core.sources import listing
from extabs_core.store.store import Store
from support.corpus import record, write_records
from support.faults import once_at
from support.walking import tiny_corpus, walk


def test_a_change_that_no_stamp_shows_drops_no_paper_in_silence(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "stamp", lambda _: "the same")
    source, store = tiny_corpus(tmp_path / "papers"), Store(str(tmp_path / "store"))
    file = source / "val.jsonl"

    def rewrite():
        file.write_text(file.read_text().replace("holds", "fails"))

    with once_at("keys/scan", rewrite), pytest.raises(ExtabsError, match="changed during the run"):
        walk(source, store.url, until="clean")

    again = walk(source, store.url, until="clean")
    assert store.manifest(again.made["clean"]).tables["papers"].count == 22


def test_a_broken_file_does_not_count_against_one_with_a_similar_name(tmp_path):
    source = tmp_path / "papers"
    whole = write_records(tmp_path / "whole.jsonl", map(record, range(20))).read_bytes()
    source.mkdir()
    (source / "a.jsonl.gz").write_bytes(gzip.compress(whole))
    (source / "data.jsonl.gz").write_bytes(gzip.compress(whole)[:30])

    run = walk(source, tmp_path / "store", until="clean")

    tables = Store(str(tmp_path / "store")).manifest(run.made["clean"]).tables
    assert (tables["papers"].count, tables["notes/rejects"].count) == (20, 1)
