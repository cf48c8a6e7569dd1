import pyarrow.parquet as pq
import pytest

from extabs_core.errors import InputError
from support.corpus import record, write_records
from support.running import train

pytestmark = pytest.mark.usefixtures("prefect")


def summarize(source, store, **parameters):
    from extabs.flows.summarize import summarize as flow

    return flow(str(source), str(store), **parameters)


def test_a_nightly_run_pays_only_for_new_papers(corpus, tmp_path):
    store, inbox = tmp_path / "store", tmp_path / "inbox"
    train(corpus, store)
    write_records(inbox / "monday.jsonl", [record(n, abstract_text=[]) for n in (5000, 5001)])
    summarize(inbox, store)
    write_records(inbox / "tuesday.jsonl", [record(5002, abstract_text=[])])

    result = summarize(inbox, store)

    last = result.stages[-1]
    assert (last.name, last.shards_built, last.shards_cached) == ("summarize", 1, 1)
    rows = pq.read_table(result.files).to_pylist()
    assert sorted(row["article_id"] for row in rows) == ["paper-5000", "paper-5001", "paper-5002"]
    assert {sentence[:7] for row in rows for sentence in row["summary"]} == {"We show"}


def test_without_a_champion_only_an_untrained_method_runs(corpus, tmp_path):
    with pytest.raises(InputError, match="has no champion"):
        summarize(corpus, tmp_path / "store")
    assert summarize(corpus, tmp_path / "store", method="lead").papers == 52
