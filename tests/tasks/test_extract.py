import pytest

from extabs_core.store.store import Store
from support.walking import tiny_corpus, walk


@pytest.mark.parametrize(
    ("changes", "splits"),
    [
        ([], {"tune", "test"}),
        (["abstractor.kind=bart", "abstractor.condition=introduction"], {"tune", "test"}),
        (["abstractor.kind=bart"], {"train", "tune", "gate", "test"}),
    ],
)
def test_only_the_papers_whose_extract_is_read_get_one(tmp_path, changes, splits):
    made = walk(
        tiny_corpus(tmp_path / "papers"), tmp_path / "store", *changes, until="extract"
    ).made
    store = Store(str(tmp_path / "store"))
    papers = store.rows(store.manifest(made["split"]), "splits")
    extracts = store.rows(store.manifest(made["extract"]), "extracts")
    assert {row["uid"] for row in extracts} == {p["uid"] for p in papers if p["split"] in splits}
