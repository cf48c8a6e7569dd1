"""Whatever a release stored opens in every later one."""

import json

import pytest

from support.commanding import extabs

RUN = ("run", "papers.jsonl", "--config", "settings.yaml")


def printed(*arguments):
    ended = extabs(*arguments, "--json")
    assert ended.status == 0, ended.errors
    return json.loads(ended.out)


@pytest.fixture
def gave(format_1):
    return json.loads((format_1 / "gave.json").read_text())


def test_it_is_whole_and_has_its_history(gave):
    assert printed("verify")["damage"] == []
    assert printed("runs")["status"] == "completed"
    assert printed("models", "default")["test"]["extract"]["rouge1"] == pytest.approx(
        gave["scores"]["extract"]["rouge1"]
    )


def test_its_models_give_what_they_gave(gave):
    assert printed("summarize", "new.jsonl", "--method", "extract")["summary"] == gave["summary"]
    assert printed("summarize", "new.jsonl", "--method", "abstract")["summary"]
    prediction = printed("predict", "new.jsonl", "--model", "predictor")
    assert prediction["value"] == pytest.approx(gave["value"], abs=0.05)


@pytest.mark.usefixtures("prefect")
def test_its_stages_are_still_cached(gave):
    outcome = printed(*RUN)
    assert {stage["status"] for stage in outcome["stages"]} == {"cached"}
    assert outcome["scores"] == gave["scores"]


@pytest.mark.parametrize("arguments", [RUN, ["summarize", "new.jsonl"], ["gc", "--delete"]])
def test_a_newer_format_is_refused(format_1, arguments):
    (format_1 / "store" / "extabs-store.json").write_text('{"format": 2}')
    ended = extabs(*arguments)
    assert (ended.status, "format version 2" in ended.errors) == (2, True)
