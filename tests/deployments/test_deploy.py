from dataclasses import replace
from functools import partial

import pytest
from prefect.blocks.notifications import CustomWebhookNotificationBlock
from prefect.blocks.system import Secret
from prefect.client.schemas.actions import WorkPoolCreate

from extabs.deployments.deploy import deploy
from extabs.deployments.plan import cron_schedule
from extabs.deployments.server import every
from extabs.flows.summarize import summarize
from extabs_core.errors import InputError
from support.deployed import Deployed, ask, execute, plan_for

pytestmark = pytest.mark.usefixtures("prefect")

WEEKLY = cron_schedule("0 3 * * 1", "Europe/Berlin")


@pytest.fixture
def plan(prefect, corpus, tmp_path):
    hook = CustomWebhookNotificationBlock(name="ops", url="http://127.0.0.1/never-called")
    hook.save("ops", overwrite=True)
    return plan_for(corpus, tmp_path / "store", schedule=WEEKLY, notify="custom-webhook/ops")


def changed(plan):
    return [(one.name, one.status) for one in deploy(plan) if one.status != "unchanged"]


def test_deploying_again_or_under_another_name_changes_nothing(plan):
    first = Deployed(plan)
    before = first.deployment("train")

    deploy(plan_for(plan.request.source, plan.request.store, "extract.words=50"))

    assert changed(plan) == []
    assert first.deployment("train") == before
    assert [one.schedule for one in before.schedules] == [WEEKLY]


def test_what_is_left_out_is_removed_but_a_pause_stays(plan):
    deployed, name = Deployed(plan), plan.request.name
    ask("pause_deployment", deployed.deployment("train").id)

    assert sorted(changed(replace(plan, schedule=None, notify=None))) == [
        (f"extabs {name}: report a GPU pool with no worker", "deleted"),
        (f"extabs {name}: report failed runs", "deleted"),
        (f"extabs-train/{name}", "updated"),
    ]
    assert (deployed.deployment("train").schedules, deployed.deployment("train").paused) == (
        [],
        True,
    )


def test_a_schedule_that_an_operator_gave_batch_summarizing_stays(plan, tmp_path):
    deployed = Deployed(plan)
    ask("create_deployment_schedules", deployed.deployment("summarize").id, [(WEEKLY, True)])
    assert changed(plan) == []

    deploy(replace(plan, request=replace(plan.request, store=str(tmp_path / "other"))))

    assert [one.schedule for one in deployed.deployment("summarize").schedules] == [WEEKLY]


def test_a_listing_is_read_past_its_first_page(plan):
    deploy(plan)
    names = [one.name for one in every(partial(ask, "read_automations", limit=3))]
    assert names == [one.name for one in ask("read_automations")]


def test_an_image_goes_to_a_pool_that_takes_one(plan):
    on_cluster = replace(
        plan, pools={"cpu": "cpu", "gpu": "cluster"}, images={"gpu": "extabs:cuda"}
    )
    with pytest.raises(InputError, match="none called 'cluster'"):
        deploy(on_cluster)

    template = {
        "job_configuration": {"image": "{{ image }}", "env": "{{ env }}"},
        "variables": {"properties": {"image": {"type": "string"}, "env": {"type": "object"}}},
    }
    pool = WorkPoolCreate(name="cluster", type="kubernetes", base_job_template=template)
    ask("create_work_pool", pool)
    stage = Deployed(on_cluster).deployment("gpu-stage")

    assert (stage.work_pool_name, stage.job_variables["image"]) == ("cluster", "extabs:cuda")
    assert ask("read_work_pool", "cluster").type == "kubernetes"


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"notify": "ops"}, "has no block ops"),
        ({"notify": "custom-webhook/opps"}, "has no block custom-webhook/opps"),
        ({"notify": "secret/word"}, "is not a notification block"),
        ({"pools": {"cpu": "one", "gpu": "one"}}, "must differ"),
    ],
)
def test_a_wrong_plan_is_refused_with_nothing_deployed(plan, wrong, message):
    Secret(value="word").save("word", overwrite=True)
    with pytest.raises(InputError, match=message):
        deploy(replace(plan, **wrong))
    assert plan.request.name not in [one.name for one in ask("read_deployments")]


def test_a_batch_run_needs_only_a_source(plan, tmp_path):
    parameters = {"source": plan.request.source, "method": "lead"}
    assert execute(
        summarize, Deployed(plan).create("summarize", parameters=parameters)
    ).is_completed()
    assert list(tmp_path.glob("store/artifacts/summarize-shard/*/summaries.parquet"))
