import json
import shutil
import socket

import pytest

import extabs
from extabs_core.errors import ExtabsError, InputError
from extabs_core.registry.catalogue import look_up
from extabs_core.registry.export import export
from extabs_core.store.record import DamagedError
from support.faults import flip, no_room
from support.settings import with_transformers
from support.trained import trained
from support.walking import copy_store, walk


@pytest.fixture
def one(tmp_path):
    return trained(tmp_path)


@pytest.fixture
def paper(one):
    return next(extabs.read_all(one.source))


def cut_the_network(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It used the network."))


def test_an_export_summarizes_as_the_champion_does_with_no_store(
    one, paper, store_url, tmp_path, monkeypatch
):
    copy_store(one.store.url, store_url)
    expected = extabs.summarize(paper, model=extabs.load_model(store=store_url))

    folder = export("default", str(tmp_path / "new" / "mödel [1]"), store_url)
    moved = export(str(folder), str(tmp_path / "again"), store_url)

    cut_the_network(monkeypatch)
    for copy in (folder, moved):
        model = extabs.load_model(copy, store=store_url)
        assert extabs.summarize(paper, model=model).text == expected.text
    assert (folder / "README.md").read_text().startswith("# ")


def test_the_training_papers_stay_behind(one, tmp_path):
    folder = export("default", str(tmp_path / "model"), one.store.url)
    assert not list(folder.glob("seen-papers*"))
    assert "seen-papers" not in (folder / "manifest.json").read_text()
    assert look_up(str(folder), "no-store").corpus.training_papers == 8


def test_transformer_parts_load_with_plain_from_pretrained(one, paper, tiny, tmp_path, monkeypatch):
    import transformers

    changes = (*with_transformers(tiny), "back_translation.augment_papers=0", "generation.beams=1")
    run = walk(one.source, tmp_path / "store", *changes, until="bundle")
    folder = export(run.model_id, str(tmp_path / "model"), str(tmp_path / "store"))
    shutil.rmtree(tmp_path / "store")
    cut_the_network(monkeypatch)

    parts = sorted(file.parent for file in folder.rglob("config.json"))
    assert [part.name for part in parts] == ["abstractor", "encoder"]
    for part in parts:
        (name,) = json.loads((part / "config.json").read_text())["architectures"]
        model, found = getattr(transformers, name).from_pretrained(part, output_loading_info=True)
        tokens = transformers.AutoTokenizer.from_pretrained(part)("We show.", return_tensors="pt")
        assert not found["missing_keys"]
        assert model(input_ids=tokens.input_ids).logits.isfinite().all()
    suffixes = {file.suffix for file in folder.rglob("*") if file.is_file()}
    assert suffixes <= {".json", ".md", ".txt", ".parquet", ".safetensors"}
    assert extabs.summarize(paper, model=extabs.load_model(folder), method="abstract").text


@pytest.mark.parametrize("target", ["full", "full/file", "full/file/inner", ".", "s3://a/b"])
def test_nothing_is_overwritten(one, tmp_path, monkeypatch, target):
    (tmp_path / "here" / "full").mkdir(parents=True)
    (tmp_path / "here" / "full" / "file").write_text("mine")
    monkeypatch.chdir(tmp_path / "here")
    with pytest.raises(InputError, match="folder"):
        export("default", target, one.store.url)
    assert [path.name for path in (tmp_path / "here").rglob("*")] == ["full", "file"]


def test_a_failed_export_leaves_nothing(one, tmp_path):
    with no_room(), pytest.raises(ExtabsError, match=r"Cannot write .*model"):
        export("default", str(tmp_path / "out" / "model"), one.store.url)
    flip(one.store, f"{one.second.made['bundle'].path}/extractor/trees.json")
    with pytest.raises(DamagedError, match=r"trees\.json has changed"):
        export("default", str(tmp_path / "out" / "model"), one.store.url)
    assert list((tmp_path / "out").iterdir()) == []


def test_a_damaged_export_is_not_used(one, tmp_path):
    (tmp_path / "empty").mkdir()
    folder = export("default", str(tmp_path / "empty"), one.store.url)
    (folder / "extractor" / "sentences.txt").write_text("tree")
    with pytest.raises(DamagedError, match=r"sentences\.txt has changed"):
        extabs.load_model(folder)
