import json
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from support.corpus import write_corpus
from support.running import command
from support.settings import as_flags, with_transformers


@pytest.mark.usefixtures("prefect")
def test_every_row_runs_or_says_why_not_and_rows_share_their_work(tiny, tmp_path):
    source, store = write_corpus(tmp_path / "papers", 4, 4, 2), tmp_path / "store"
    models = [f"ablation.{name}={tiny(name)}" for name in ("bert", "roberta", "bart", "gpt2")]
    changes = [*with_transformers(tiny), *models, f"ablation.electra={tmp_path / 'absent'}"]
    changes += ["abstractor.target_tokens=8", "generation.engine=transformers"]

    process = command("study", "ablation", source, "--store", store, *as_flags(changes), "--json")

    printed = json.loads(process.stdout)
    rows = printed["rows"]
    assert process.stderr.count("Will train") == len(rows) - 1 == 17
    failed = [row for row in rows if "rouge1" not in row]
    assert [row["name"] for row in failed] == ["ELECTRA extractor"] * 2
    assert "There is no model" in failed[0]["failure"]
    assert sum(row["note"] == "the best on validation" for row in rows) == 2
    assert sum(row["published"] is not None for row in rows) == 11
    assert len(printed["findings"]) == 10
    assert len(list(store.glob("artifacts/train-extractor/*"))) == 4
    assert pq.read_table(printed["table"])["name"].to_pylist() == [row["name"] for row in rows]
    assert "saw the reference summary" in Path(printed["report"]).read_text()
