import json
import shutil
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from extabs.flows.citations import citations
from extabs_core.citations.predictor import load_predictor
from extabs_core.registry.garbage import collect_garbage
from extabs_core.sources import read_documents
from extabs_core.store.store import Store
from support.commanding import extabs
from support.corpus import record, write_records
from support.running import command
from support.settings import as_flags

pytestmark = pytest.mark.usefixtures("prefect")

QUICK = ["extractor.trees.rounds=3", "citations.target.folds=2", "citations.seeds=2"]


def paper(number, **fields):
    """Papers that end on "we show" are cited more, and so are older ones."""
    one, is_bold = record(number, **fields), number % 2
    one["sections"][-1] += [
        f"We show that we show that {'we show ' * n}it." for n in range(9)
    ] * is_bold
    return {"citations": 50 * is_bold + number % 7, "year": 2020 - number % 7} | one


def test_every_row_is_scored_and_the_predictor_works_without_its_store(tiny, tmp_path):
    papers = [*map(paper, range(60)), paper(60, citations=-1), paper(61, citations=None)]
    source, store = write_records(tmp_path / "papers.jsonl", papers), tmp_path / "store"
    changes = [*QUICK, f"citations.encoder.model={tiny('bert')}", "citations.encoder.tokens=64"]
    changes += ["citations.gru.learning_rate=0.01", "citations.gru.max_epochs=8"]

    process = command("study", "citations", source, "--store", store, *as_flags(changes), "--json")

    printed = json.loads(process.stdout)
    rows = {row["name"]: row for row in printed["rows"]}
    assert [name for name, row in rows.items() if row.get("papers") != 60] == []
    assert sum(printed["counts"].values()) == 2
    assert min(rows["full-text"]["r2"], rows["tf-idf"]["r2"]) > 0.5 > rows["abstract"]["r2"]
    assert rows["lexrank"]["tokens"] < rows["lexrank-50%"]["tokens"] < rows["full-text"]["tokens"]
    assert rows["extractor"]["rouge1"] > rows["random"]["rouge1"]
    assert pq.read_table(printed["table"])["name"].to_pylist() == list(rows)
    assert "tokens read" in Path(printed["report"]).read_text()

    collect_garbage(Store(str(store)), 0, delete=True)
    model = shutil.copytree(printed["model"], tmp_path / "copy")
    shutil.rmtree(store)
    new = write_records(tmp_path / "new.jsonl", [paper(100), paper(101)])
    lines = command("predict", new, "--model", model, "--json").stdout.splitlines()
    plain, bold = map(json.loads, lines)
    assert (bold["article_id"], bold["column"]) == ("paper-101", "citations")
    assert plain["value"] < 15 < bold["value"]


def test_rows_that_cannot_run_say_why_and_the_others_run(tmp_path):
    papers = [paper(n, abstract_text=[], year=None) for n in range(30)]
    source = write_records(tmp_path / "papers.jsonl", papers)
    changes = [
        *QUICK,
        f"citations.encoder.model={tmp_path / 'absent'}",
        "citations.predictor=tf-idf+cited-years",
    ]

    outcome = citations(str(source), str(tmp_path / "store"), changes=changes)

    failures = {row.name: row.failure for row in outcome.study.rows}
    assert [name for name, failure in failures.items() if not failure] == [
        "tf-idf",
        "tf-idf+cited-years",
        "mean",
    ]
    assert "There is no model" in failures["full-text"]
    assert failures["abstract+lexrank"] == "30 of the 30 papers have no abstract."
    assert "no years" in failures["year"]
    plain, bold, *_ = map(load_predictor(outcome.model), read_documents(str(source)))
    assert plain.value < 15 < bold.value


@pytest.mark.parametrize(("changes", "kept"), [([], True), (["clean.text.citations=false"], False)])
def test_the_study_keeps_citations_unless_it_is_told_not_to(tmp_path, changes, kept):
    source, store = write_records(tmp_path / "papers.jsonl", [record(1)]), tmp_path / "store"
    ended = extabs("study", "citations", str(source), "--store", str(store), *as_flags(changes))
    assert "citations.target.column" in ended.errors
    (manifest,) = store.glob("artifacts/clean/*/manifest.json")
    assert json.loads(manifest.read_text())["settings"]["text"]["citations"] is kept
