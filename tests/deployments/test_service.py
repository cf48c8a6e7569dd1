"""One whole stack: Postgres, Prefect with a password, SeaweedFS and two workers.

The tests run in order, and use the 90 seconds in which a killed worker is not yet missed.
"""

import json
import re
from contextlib import contextmanager, suppress

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from support.browser import chromium
from support.corpus import write_corpus
from support.postgres import PASSWORD, postgres
from support.services import need_program
from support.settings import SMALL, as_flags, tiny_abstractor
from support.stack import PATIENCE, Stack, eventually, port_run, webhook

UPSTREAM = ["scan", "clean", "split", "label", "train-extractor", "extract"]


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    return write_corpus(tmp_path_factory.mktemp("papers"))


@pytest.fixture(scope="module")
def stack(tmp_path_factory, papers):
    need_program("weed", "micromamba create -p .tools -c conda-forge seaweedfs")
    home, port = tmp_path_factory.mktemp("stack") / "home", port_run(6)
    with (
        postgres(port + 5) as database,
        Stack(home, port, EXTABS_DATABASE_URL=database).up(papers, *as_flags(SMALL)) as stack,
    ):
        yield stack


@pytest.fixture(scope="module")
def told(stack):
    with webhook() as (url, texts):
        stack.save_webhook("ops", url)
        yield texts


@pytest.fixture(scope="module")
def scheduled(stack, told, papers, tiny):
    """The first run of the model `news`, whose schedule is then switched off."""
    deployed = stack.extabs(
        *("deploy", papers.name, "--name", "news", "--notify", "custom-webhook/ops"),
        *("--cron", "* * * * *", "--timezone", "Asia/Tokyo"),
        *as_flags([*SMALL, *tiny_abstractor(tiny)]),
        cwd=papers.parent,
    )
    assert deployed.returncode == 0, deployed.stderr
    deployment = stack.deployment("train", "news")["id"]
    started = eventually(lambda: [r for r in stack.every("flow_runs") if r["start_time"]], "a run")
    stack.call(f"deployments/{deployment}/pause_deployment", {})
    return stack.ended(min(started, key=lambda run: run["start_time"]))


def start_training(stack, **training):
    settings = {"abstractor": {"training": training}}
    parameters = {"settings": settings, "until": "train-abstractor"}
    return stack.start("train", "news", parameters=parameters)


@contextmanager
def logged_in(stack):
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.route(lambda url: not url.startswith(f"{stack.address}/"), lambda route: route.abort())
        page.goto(stack.address)
        page.locator("input[type=password]").fill(stack.variables["PREFECT_API_AUTH_STRING"])
        page.keyboard.press("Enter")
        page.wait_for_url("**/dashboard*")
        yield page


def stages(stack, run):
    record = json.loads(stack.extabs("runs", run["id"], "--json").stdout)
    return {stage["name"]: stage["status"] for stage in record["stages"]}


def processes_of(stack, *, variable=None, arguments=()):
    found = []
    for process in stack.processes():
        with suppress(psutil.Error):
            has_variable = variable is None or variable in process.environ().values()
            if has_variable and set(arguments) <= set(process.cmdline()):
                found.append(process)
    return found


@pytest.fixture(scope="module")
def killed(stack, scheduled):
    """A run whose GPU worker was killed after a checkpoint, as if its machine had lost power."""
    run = start_training(stack, epochs=60, checkpoint_steps=20)
    bucket = stack.bucket()
    eventually(lambda: bucket.glob("extabs/store/checkpoints/**/manifest.json"), "a checkpoint")
    (worker,) = processes_of(stack, arguments=["worker", "gpu"])
    for process in [worker, *worker.children(recursive=True)]:
        process.kill()
    return run


def test_a_schedule_fires_and_each_stage_runs_on_its_pool(stack, scheduled):
    assert (scheduled["state_name"], scheduled["auto_scheduled"]) == ("Completed", True)
    assert scheduled["work_pool_name"] == "cpu"
    children = {child["name"]: child["work_pool_name"] for child in stack.children(scheduled)}
    assert children == {"train-abstractor": "gpu", "generate": "gpu"}
    assert stages(stack, scheduled)["promote"] == "built"
    shown = {artifact["key"] for artifact in stack.of_run("artifacts", scheduled)}
    kinds = ["scores", "samples", "split-counts", "train-abstractor-loss", "train-abstractor-speed"]
    assert {f"{kind}-news" for kind in kinds} <= shown


@pytest.mark.usefixtures("killed")
def test_the_form_starts_a_run_whose_page_shows_its_scores(stack):
    with logged_in(stack) as page:
        ui, deployment = f"{stack.address}/v2", stack.deployment("train", "news")["id"]
        page.goto(f"{ui}/deployments/deployment/{deployment}/run")
        page.get_by_role("textbox", name="Run Name").fill("from-the-form")
        page.get_by_role("tab", name="Settings").click()
        page.get_by_text("is the published oracle").wait_for()
        page.get_by_role("button", name="Select oracle").click()
        page.get_by_role("option", name="best-match").click()
        with page.expect_response("**/create_flow_run") as answer:
            page.get_by_role("button", name="Submit").click()
        assert answer.value.ok, answer.value.text()
        run = stack.ended(answer.value.json())

        page.goto(f"{ui}/runs/flow-run/{run['id']}")
        page.get_by_role("tab", name="Task Runs").click()
        page.get_by_role("tabpanel").get_by_text("Cached").first.wait_for()
        page.get_by_role("tab", name="Artifacts").click()
        page.get_by_role("heading", name="scores-news").click()
        oracle = page.get_by_role("row", name="oracle")
        expect(oracle).to_contain_text(
            re.compile(r"reference-guided\d+\.\d"), timeout=1000 * PATIENCE
        )

    assert (run["name"], run["state_name"]) == ("from-the-form", "Completed")
    assert stack.children(run) == []
    assert [name for name, status in stages(stack, run).items() if status == "built"] == [
        "evaluate"
    ]


@pytest.mark.usefixtures("killed")
def test_a_cancelled_parent_leaves_no_child_running_or_queued(stack):
    def child_of(run, state):
        return eventually(
            lambda: [c for c in stack.children(run) if c["state_type"] == state], state
        )[0]

    first = start_training(stack, epochs=5000, checkpoint_steps=10_000, seed=1)
    running = child_of(first, "RUNNING")
    second = start_training(stack, seed=2)
    queued = child_of(second, "SCHEDULED")
    assert processes_of(stack, variable=running["id"])

    for parent, child in [(second, queued), (first, running)]:
        stack.cancel(parent)
        assert stack.ended(parent)["state_name"] == stack.ended(child)["state_name"] == "Cancelled"

    assert stack.now(queued)["run_count"] == 0
    eventually(lambda: not processes_of(stack, variable=running["id"]), "the training's end")


def test_a_gpu_pool_that_loses_its_worker_is_reported(stack, told, papers):
    options = ["--name", "other", "--gpu-pool", "spare", "--notify", "custom-webhook/ops"]
    assert stack.extabs("deploy", papers, *options).returncode == 0

    last_word = {"name": "short-lived", "heartbeat_interval_seconds": 1}
    stack.call("work_pools/spare/workers/heartbeat", last_word)

    eventually(lambda: any("the pool spare has no worker" in text for text in told), "a report")
    doctor = stack.extabs("doctor", "--json")
    failed = [one for one in json.loads(doctor.stdout)["checks"] if one["status"] == "failed"]
    assert doctor.returncode == 1
    assert [one["detail"] for one in failed] == [
        "None is online. Start one with `extabs worker gpu --pool spare`."
    ]


def test_a_killed_workers_run_is_reported_and_retried_from_its_checkpoint(stack, killed, told):
    assert stack.ended(killed)["state_name"] == "Failed"
    assert [child["state_name"] for child in stack.children(killed)] == ["Crashed"]
    (report,) = eventually(lambda: [text for text in told if killed["id"] in text], "a report")
    assert "The GPU run of train-abstractor crashed: No heartbeat" in report

    with logged_in(stack) as page:
        page.goto(f"{stack.address}/v2/runs/flow-run/{killed['id']}")
        page.get_by_role("button", name="Open menu").first.click()
        page.get_by_role("menuitem", name="Retry").click()
        with page.expect_response("**/set_state"):
            page.get_by_role("button", name="Retry").click()

    assert stack.ended(killed)["state_name"] == "Completed"
    assert stages(stack, killed) == dict.fromkeys(UPSTREAM, "cached") | {
        "train-abstractor": "built"
    }
    shown = {artifact["key"]: artifact["data"] for artifact in stack.of_run("artifacts", killed)}
    assert json.loads(shown["train-abstractor-speed-news"])[0]["Resumed from step"] >= 20


def test_no_credential_is_in_a_log_a_parameter_a_manifest_or_an_artifact(stack, scheduled, told):
    variables, bucket = stack.variables, stack.bucket()
    login = variables["PREFECT_API_AUTH_STRING"].partition(":")[2]
    kinds = ["logs", "flow_runs", "task_runs", "deployments", "artifacts", "work_pools"]
    places = {kind: json.dumps(stack.every(kind)).encode() for kind in kinds}
    places |= {file.name: file.read_bytes() for file in [stack.output, *stack.home.glob("logs/*")]}
    places |= bucket.cat(bucket.find("extabs")) | {"reports": "".join(told).encode()}

    assert scheduled["id"].encode() in places["logs"]
    assert any(place.endswith("manifest.json") for place in places)
    for secret in (login, variables["AWS_SECRET_ACCESS_KEY"], PASSWORD):
        assert [place for place, text in places.items() if secret.encode() in text] == []
    assert httpx.post(f"{stack.address}/api/flow_runs/filter").status_code == 401
    assert httpx.get(f"{variables['AWS_ENDPOINT_URL']}/extabs").status_code == 403


def test_ctrl_c_stops_everything_and_a_restart_finds_it_all_again(stack, scheduled):
    def deployments():
        return {one["id"]: one["parameters"] for one in stack.every("deployments")}

    started, before = stack.processes(), deployments()

    assert stack.press_ctrl_c() == 0
    assert psutil.wait_procs(started, timeout=30)[1] == []

    stack.start_up()
    assert deployments() == before
    assert stack.now(scheduled)["state_name"] == "Completed"
    assert stages(stack, scheduled)["evaluate"] == "built"
