import pytest

from extabs.deployments.plan import Plan, cron_schedule, preset_and_changes
from extabs.flows.request import TrainingRequest
from extabs_core.errors import InputError
from extabs_core.settings.loading import load_settings, settings_from_form
from extabs_core.settings.pipeline import Settings


def test_a_settings_file_reaches_the_worker_and_the_form_can_still_swap_its_preset(tmp_path):
    config = tmp_path / "settings.yaml"
    config.write_text(
        "preset: CPU\nextract.words: 90\nsplit: {max_train: null, test_share: 1.0e-2}\n"
        "generation: {edit: false}\nclean: {columns: {text: 'a=b'}}"
    )
    preset, changes = preset_and_changes("fast", config, ["label.seed=3"])

    as_written = load_settings(config=config, changes=["label.seed=3"])
    assert settings_from_form(preset, None, changes) == as_written

    form = Settings.model_validate(Settings().model_dump() | {"extract": {"words": 70}})
    swapped = settings_from_form("paper", form, changes)
    assert (swapped.extractor.kind, swapped.label.seed, swapped.extract.words) == ("pair", 3, 70)


def test_paths_are_made_absolute_and_names_are_left_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("papers", "bart"):
        (tmp_path / folder).mkdir()
    changes = ["abstractor.kind=bart", "abstractor.model = bart", "extractor.model=owner/name"]
    request = TrainingRequest("papers", load_settings(changes=changes), "store", "news")

    sent = Plan(request, "fast", changes).training

    assert (sent["source"], sent["store"]) == (f"{tmp_path}/papers", f"{tmp_path}/store")
    assert sent["changes"] == [changes[0], f"abstractor.model={tmp_path}/bart", changes[2]]


def test_a_schedule_is_read_as_people_type_it():
    assert cron_schedule(" 0  3 * * 1", "europe/berlin") == cron_schedule(
        "0 3 * * 1", "Europe/Berlin"
    )


@pytest.mark.parametrize(
    ("cron", "zone", "message"),
    [("weekly", "UTC", "not a cron expression"), ("0 3 * * 1", "Berlin", "no time zone 'Berlin'")],
)
def test_a_wrong_schedule_is_refused(cron, zone, message):
    with pytest.raises(InputError, match=message):
        cron_schedule(cron, zone)
