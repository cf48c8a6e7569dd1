import json
import os
import shutil

import pytest

from extabs_core.registry.garbage import collect_garbage
from extabs_core.registry.history import History
from support.commanding import extabs
from support.faults import flip
from support.running import command
from support.trained import trained
from support.walking import walk


@pytest.fixture
def one(tmp_path, monkeypatch):
    found = trained(tmp_path)
    monkeypatch.setenv("EXTABS_STORE", found.store.url)
    return found


def champion(one, name="default"):
    return History(one.store, name).champion.model_id


def test_models_shows_scores_data_and_settings_that_gc_cannot_take(one):
    declined = walk(one.source, one.store.url, "extract.sentences=2", "split.max_train=6")
    collect_garbage(one.store, 0, delete=True)

    (listed,) = json.loads(extabs("models", "--json").out)["models"]
    changes = json.loads(extabs("models", "default", declined.model_id, "--json").out)["changes"]

    assert [event["action"] for event in listed["history"]] == ["promoted", "promoted", "declined"]
    assert listed["champion"]["id"] == one.second.model_id
    assert listed["champion"]["source"] == str(one.source)
    assert listed["champion"]["test"]["extract"]["rouge2"] == one.second.scores["extract"].rouge2
    assert {name: pair for name, pair in changes.items() if name.startswith("settings")} == {
        "settings.extract.sentences": [None, 2],
        "settings.split.max_train": [None, 6],
    }
    assert changes["corpus.training_papers"] == [8, 6]


def test_models_prints_tables(one):
    assert f"The champion of 'default' is {one.second.model_id}." in extabs("models").out
    assert "settings.clean.shard_size" in extabs("models", one.first.model_id).out
    assert "settings.extract.sentences" in extabs("models", one.first.model_id, "default").out
    assert "the same" in extabs("models", one.second.model_id, "default").out


def test_rollback_and_promote_record_their_reasons(one):
    assert extabs("rollback", "--reason", "too [bold]long").status == 0
    assert champion(one) == one.first.model_id
    url = one.store.backend.url_of(one.second.made["bundle"].path)
    assert extabs("promote", f"{url}/", "--reason", "fine after all").status == 0
    assert champion(one) == one.second.model_id

    table = extabs("models").out
    assert all(
        text in table for text in ("too [bold]long", "fine after all", "rolled-back by hand")
    )


def test_a_model_that_no_gate_saw_can_be_promoted_under_another_name(one):
    run = walk(one.source, one.store.url, "split.max_train=6", until="bundle")
    assert extabs("promote", run.model_id, "--name", "team", "--reason", "a trial").status == 0

    assert (champion(one, "team"), champion(one)) == (run.model_id, one.second.model_id)
    assert json.loads(extabs("models", "team", "--json").out)["settings"]["split.max_train"] == 6


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["promote", "default"], "Missing option '--reason'"),
        (["promote", "default", "--reason", " "], "The reason is empty"),
        (["promote", "nothing", "--reason", "why"], "neither a model's folder"),
        (["promote", "default", "--name", "A b", "--reason", "why"], "cannot name a model"),
        (["rollback", "--name", "other", "--reason", "why"], "has no champion"),
        (["rollback", "--store", "nowhere", "--reason", "why"], "There is no store"),
        (["models", "--name", "other"], "It has default"),
        (["models", "a", "b", "c"], "two to compare"),
        (["export", "", "new"], "neither a model's folder"),
        (["export", __file__, "new"], "neither a model's folder"),
    ],
)
def test_wrong_input_changes_nothing(one, arguments, message):
    status, _, errors = extabs(*arguments)
    assert (status, len(History(one.store, "default").events)) == (2, 2)
    assert message in errors


def test_the_last_champion_is_not_rolled_back(one):
    assert [extabs("rollback", "--reason", "why").status for _ in range(2)] == [0, 2]
    assert champion(one) == one.first.model_id


@pytest.mark.parametrize("way", ["promote", "rollback"])
def test_a_damaged_model_does_not_become_champion(one, way):
    flip(one.store, f"{one.first.made['bundle'].path}/extractor/sentences.txt")
    model = [one.first.model_id] if way == "promote" else []
    status, _, errors = extabs(way, *model, "--reason", "why")
    assert (status, champion(one)) == (1, one.second.model_id)
    assert "sentences.txt has changed" in errors


def test_a_folder_outside_the_store_is_not_promoted(one, tmp_path):
    extabs("export", one.first.model_id, tmp_path / "copy")
    status, _, errors = extabs("promote", tmp_path / "copy", "--reason", "why")
    assert (status, champion(one)) == (2, one.second.model_id)
    assert "is not in the store" in errors


def test_an_export_serves_the_command_line_with_no_store(one, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    papers = one.source / "test.jsonl"
    expected = extabs("summarize", papers).out
    assert extabs("export", "default", "mine").status == 0
    shutil.rmtree(one.store.url)
    assert extabs("summarize", papers, "--model", "mine")[:2] == (0, expected)


def test_no_command_imports_prefect(one, tmp_path):
    traced = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    why = ["--reason", "why"]
    commands = [["models"], ["rollback", *why], ["promote", "default", *why], ["verify"], ["gc"]]
    for arguments in [*commands, ["export", "default", tmp_path / "model"]]:
        result = command(*arguments, env=traced)
        imported = {line.rpartition(" ")[2] for line in result.stderr.splitlines()}
        assert result.returncode == 0
        assert {"fsspec", "prefect", "torch", "lightgbm"} & imported == {"fsspec"}
