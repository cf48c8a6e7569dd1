import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import extabs
from support.corpus import record, write_corpus, write_records
from support.running import train
from support.settings import with_transformers
from support.walking import tiny_corpus, walk


def test_reads_summarizes_and_scores_without_prefect(tmp_path):
    paper = write_records(tmp_path / "paper.jsonl", [record(1)])
    program = f"""
import sys, extabs
document = extabs.read({str(paper)!r})
summary = extabs.summarize(document, sentences=2)
scores = extabs.score([summary.sentences], [[s.readable for s in document.abstract]])
print(len(summary.sentences), scores.rouge1 > 0, "prefect" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == "2 True False\n"


def test_a_string_is_summarized_as_text():
    summary = extabs.summarize("Ice melts. Seas rise. Towns flood.", method="lead", sentences=2)
    assert summary.text == "Ice melts. Seas rise."


def test_read_takes_one_document_and_read_all_any_number(tmp_path):
    table = write_records(tmp_path / "papers.jsonl", [record(1), {"article_id": "x", "text": ""}])
    assert [type(one) for one in extabs.read_all(table)] == [extabs.Document, extabs.Reject]
    with pytest.raises(extabs.InputError, match="several documents"):
        extabs.read(table)


def test_a_store_without_a_champion_has_no_model(tmp_path):
    with pytest.raises(extabs.InputError, match="has no champion"):
        extabs.load_model(store=tmp_path)


@pytest.mark.usefixtures("prefect")
def test_a_bundle_writes_what_its_run_wrote_with_no_pretrained_model_at_hand(tiny, tmp_path):
    source, copies = write_corpus(tmp_path / "papers", 8, 6, 2), tmp_path / "pretrained"
    changes = [
        *with_transformers(lambda name: shutil.copytree(tiny(name), copies / name)),
        "abstractor.condition=back-translated-extract",
        "back_translation.augment_papers=0",
        "generation.edit=false",
    ]
    outcome = train(source, tmp_path / "store", *changes, until="evaluate")
    shutil.rmtree(copies)
    model = extabs.load_model(outcome.model)

    documents = {one.id: one for one in extabs.read_all(source / "test.jsonl")}
    for method, samples in outcome.results.samples.items():
        sample = samples["best"]
        summary = extabs.summarize(documents[sample.article_id], model=model, method=method)
        assert summary.sentences == sample.summary
        assert len(summary.evidence) == len(summary.sentences)
    assert set(outcome.results.samples) == {"extract", "abstract"}


def test_a_path_is_not_taken_for_a_text(tmp_path):
    spaced = write_records(tmp_path / "my paper.jsonl", [record(1)])
    for path in ("absent.pdf", spaced, str(spaced)):
        with pytest.raises(extabs.InputError, match="Pass a path to read first"):
            extabs.summarize(path)


def test_a_models_name_is_not_taken_for_a_model():
    with pytest.raises(extabs.InputError, match=r"load_model\('mine'\)"):
        extabs.summarize("Ice melts. Seas rise.", model="mine")


def test_an_unknown_device_is_refused():
    with pytest.raises(extabs.InputError, match="'auto', 'cpu' or 'cuda'"):
        extabs.load_model("mine", device="gpu")


def test_a_path_is_a_folder_even_where_a_champion_has_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    walked = walk(tiny_corpus(tmp_path / "papers"), "store", name="mine")
    shutil.copytree(Path("store", walked.made["bundle"].path), "mine")
    assert extabs.load_model(Path("mine"), store="store").name.endswith("/mine")
    assert extabs.load_model("mine", store="store").name.endswith(walked.model_id)
