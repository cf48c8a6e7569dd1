import json
import os
from pathlib import Path

import pytest

from support.corpus import record, write_corpus, write_records
from support.running import command
from support.services import free_ports
from support.settings import SMALL, as_flags


def embedded(**more):
    """An environment with no Prefect server in it."""
    return {k: v for k, v in os.environ.items() if not k.startswith("PREFECT_")} | more


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my papers [1] é")
    write_corpus(folder / "papers")
    behind_a_proxy = embedded(
        http_proxy=f"http://127.0.0.1:{free_ports(1)[0]}", no_proxy="localhost"
    )
    return folder, command(
        "run", "papers", *as_flags(SMALL), "--json", cwd=folder, env=behind_a_proxy
    )


def test_run_starts_its_own_server_and_prints_one_object(trained):
    _, process = trained
    printed = json.loads(process.stdout)

    assert "Traceback" not in process.stderr
    assert {stage["status"] for stage in printed["stages"]} == {"built"}
    assert printed["stages"][0]["shards"] == 4
    assert {"extract", "lead", "lexrank", "oracle"} < set(printed["scores"])
    assert {"rouge1", "rouge2", "rougeL", "rougeLsum", "protocol", "papers"} < set(
        printed["scores"]["extract"]
    )
    assert "stemming:on" in printed["signature"]
    assert Path(printed["model"]).is_dir()


def test_summarize_then_uses_the_champion(trained):
    folder, process = trained
    unseen = write_records(folder / "unseen.jsonl", [record(7000)])
    summary = json.loads(command("summarize", unseen, "--json", cwd=folder).stdout)

    assert (summary["model"], summary["method"]) == (json.loads(process.stdout)["model"], "extract")
    assert [sentence[:7] for sentence in summary["summary"]] == ["We show"] * 3


@pytest.mark.usefixtures("prefect")
def test_a_person_gets_scores_a_sample_and_the_model(trained):
    printed = command("run", "papers", *as_flags(SMALL), cwd=trained[0]).stdout
    assert "built" not in printed
    for part in ("R-Lsum", "reference-guided", "The true abstract of paper-200", "Model: "):
        assert part in printed


def test_a_dry_run_says_what_would_be_built_and_writes_nothing(trained):
    folder, _ = trained
    copy, before = write_corpus(folder / "copy"), set(folder.rglob("*"))
    flags = as_flags([*SMALL, "extract.words=30"])
    plan = json.loads(command("run", copy, *flags, "--dry-run", "--json", cwd=folder).stdout)

    cached = [stage["name"] for stage in plan["stages"] if stage["status"] == "cached"]
    assert cached == ["clean", "split", "label", "train-extractor"]
    assert set(folder.rglob("*")) == before


def assert_one_message(process, status, message):
    assert (process.returncode, process.stdout) == (status, "")
    assert process.stderr.count("Error: ") == 1
    assert message in process.stderr
    assert "Traceback" not in process.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["empty"], "holds no file that extabs reads"),
        (["arxiv-dataset.zip"], "arxiv-dataset.zip"),
        (["papers", "--set", "extract.wrds=9"], "Did you mean extract.words"),
        (["papers", "--until", "generate"], "has no stage 'generate'"),
        (["papers", "--name", "../up"], "cannot name a model"),
        (["papers", "--store", "arxiv-dataset.zip/store"], "Cannot use"),
    ],
)
def test_wrong_input_gets_one_message_and_writes_nothing(corpus, arguments, message):
    folder = corpus.parent
    (folder / "empty").mkdir()
    (folder / "arxiv-dataset.zip").write_text("<html><body>403 Forbidden</body></html>")

    assert_one_message(command("run", *arguments, cwd=folder, env=embedded()), 2, message)
    assert not (folder / "extabs-store").exists()


def test_a_model_that_cannot_be_downloaded_stops_the_run_before_any_work(corpus):
    offline = embedded(HF_HUB_OFFLINE="1", HF_HOME=str(corpus.parent / "hub"))
    process = command("run", corpus, "--preset", "cpu", cwd=corpus.parent, env=offline)

    assert_one_message(process, 1, "Cannot download the model sentence-transformers/")
    assert not (corpus.parent / "extabs-store").exists()


def test_a_store_that_cannot_be_reached_gets_one_message(corpus):
    nobody = {"AWS_ACCESS_KEY_ID": "a", "AWS_SECRET_ACCESS_KEY": "b", "AWS_MAX_ATTEMPTS": "1"}
    down = embedded(AWS_ENDPOINT_URL=f"http://127.0.0.1:{free_ports(1)[0]}", **nobody)
    process = command("run", corpus, "--store", "s3://extabs/store", env=down)
    assert_one_message(process, 1, "Cannot reach s3://extabs/store")


def test_a_server_that_is_down_gets_one_message(corpus):
    url = f"http://127.0.0.1:{free_ports(1)[0]}/api"
    down = embedded(PREFECT_API_URL=url, PREFECT_CLIENT_MAX_RETRIES="0")
    process = command("run", corpus, cwd=corpus.parent, env=down)
    assert_one_message(process, 1, f"Cannot reach Prefect at {url}")
