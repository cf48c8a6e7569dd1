import json
from datetime import UTC, datetime

import pytest

from extabs_core.errors import ExtabsError
from extabs_core.store.runs import LEASE, Run, RunLog, StageRun
from extabs_core.store.store import Store
from support.running import command


@pytest.fixture
def store(tmp_path):
    store = Store(str(tmp_path / "store")).create()
    failed = RunLog(
        store, Run(id="01a2-0000aaaa", flow="extabs-train", name="news", source="papers")
    )
    failed.finish(StageRun(name="clean", status="cached"))
    with pytest.raises(ExtabsError), failed.lease(), failed.stage("split"):
        raise ExtabsError("The disk is [red]full[/red].")
    silent = Run(
        id="01a2-0000bbbb",
        flow="extabs-summarize",
        name="other",
        source="papers",
        renewed=datetime.now(UTC) - 2 * LEASE,
    )
    store.backend.write(f"runs/{silent.id}.json", silent.to_bytes())
    return store.url


def test_runs_shows_where_each_run_got_to_and_why_it_ended(store):
    shown = " ".join(command("runs", "--store", store).stdout.split())
    assert "failed 0 built, 1 cached, at split" in shown
    assert "0000aaaa: The disk is [red]full[/red]." in shown
    assert "crashed" in shown


@pytest.mark.parametrize("choice", [["--name", "news", "--limit", "1"], ["0000AAAA"]])
def test_runs_picks_by_name_or_id(store, choice):
    run = json.loads(command("runs", *choice, "--store", store, "--json").stdout)
    assert [(one["name"], one["status"]) for one in run["stages"]] == [
        ("clean", "cached"),
        ("split", "failed"),
    ]


def test_an_id_that_fits_several_runs_is_refused(store):
    refused = command("runs", "01a2", "--store", store)
    assert (refused.returncode, "several runs" in refused.stderr) == (2, True)
