"""Which changes move a key. A key that moves by accident retrains every user's models."""

from dataclasses import replace

import pytest
from pydantic import create_model

from extabs.tasks.catalogue import STAGES
from extabs.tasks.stage import Job, Work
from extabs_core.settings.corpus import SplitSettings
from extabs_core.settings.pipeline import ComputeSettings
from extabs_core.store.manifest import Recipe, Ref

PAPERS = Ref(path="artifacts/clean/a", digest="1" * 64)
JOB = Job(
    store="store",
    stage="split",
    settings={"test_share": 0.25, "max_train": 100},
    inputs={"papers": PAPERS},
    commits={"owner/model": "2" * 40},
)


def key(stage=STAGES["split"], **changes):
    return Work(stage, JOB.model_copy(update=changes)).recipe.key


@pytest.mark.parametrize(
    ("stage", "settings", "pinned"),
    [
        ("clean", {"text": {"form": "marked"}}, "bdbd700886d51b95bd9bb77b49610347"),
        ("split", {"test_share": 0.25}, "2cabe67e495ef7066ab8088a7f673316"),
        ("label", {}, "952b46f8828b487324f84b0cb6e980cc"),
        (
            "train-extractor",
            {"kind": "encoder", "training": {"learning_rate": 1e-5}},
            "882bfc5ad884f579af0b09bb84add54d",
        ),
        ("extract", {"words": 200}, "9f3655d24679a2a57d00a8a1d2cbc026"),
        ("back-translate", {"to_german": "größe"}, "ce0db49f27f6ad73d1de981407abf5cf"),
        ("train-abstractor", {"kind": "bart"}, "1f03f0867aee69bd295c07bf4fe20a4c"),
        ("generate", {"beams": 7}, "2690a4ad41e3f63013f0d20b6917dacd"),
        ("evaluate", {"count_markers": True}, "9a2520f5b6620d52f21f84907a64541a"),
        ("summarize", {"method": "lead"}, "d801ea48460481b3d5fefc523c70e2b6"),
    ],
)
def test_keys_are_pinned(stage, settings, pinned):
    """At version 1 of each stage, since raising a version is meant to move its keys."""
    checked = STAGES[stage].settings.model_validate(settings)
    assert Recipe(stage, 1, checked, {"papers": PAPERS.digest}).key == pinned


@pytest.mark.parametrize(
    "change",
    [
        {"settings": {**JOB.settings, "test_share": 0.26}},
        {"settings": {"test_share": 0.25}},
        {"inputs": {"papers": PAPERS.model_copy(update={"digest": "3" * 64})}},
        {"inputs": {"other": PAPERS}},
        {"commits": {"owner/model": "3" * 40}},
        {"stage": replace(STAGES["split"], version=1000)},
        {"stage": replace(STAGES["split"], name="other")},
    ],
)
def test_what_moves_a_key(change):
    assert key(**change) != key()


@pytest.mark.parametrize(
    "change",
    [
        {"store": "s3://elsewhere"},
        {"compute": ComputeSettings(device="cuda", workers=8, processes=2)},
        {"fresh": True},
        {"inputs": {"papers": PAPERS.model_copy(update={"path": "artifacts/clean/b"})}},
        {"settings": {"max_train": "100", "test_share": "0.250"}},
        {"settings": SplitSettings(**JOB.settings).model_dump()},
        {
            "stage": replace(
                STAGES["split"],
                settings=create_model("Later", __base__=SplitSettings, new=(int, 1)),
            )
        },
    ],
    ids=["store", "compute", "force", "place", "spelling", "defaults", "a new setting"],
)
def test_what_leaves_a_key(change):
    assert key(**change) == key()
