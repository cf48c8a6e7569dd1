import pytest
from pydantic import BaseModel

from extabs_core.errors import InputError
from extabs_core.settings.loading import PRESETS, load_settings, settings_from_form
from extabs_core.settings.pipeline import Settings


def test_every_preset_is_valid_and_differs_from_the_others():
    assert len(set(map(load_settings, PRESETS))) == len(PRESETS) == 5


def test_the_paper_preset_has_the_published_settings():
    paper = load_settings("paper")
    training = paper.extractor.training
    assert (training.learning_rate, training.batch_size) == (1e-5, 24)
    assert (paper.extractor.kind, paper.extractor.max_tokens) == ("pair", 512)
    assert paper.split.validation_share == paper.split.test_share == 0.05


def test_changes_override_a_file_which_overrides_its_preset(tmp_path):
    config = tmp_path / "settings.yaml"
    text = "preset: cpu\r\nextract.words: 90\r\nextractor:\r\n  training: {learning_rate: 3e-5}\r\n"
    config.write_text(text, encoding="utf-16")
    settings = load_settings("fast", config=config, changes=["extract.words = 120"])
    assert (settings.abstractor.kind, settings.extract.words) == ("bart", 120)
    assert settings.extractor.training.learning_rate == 3e-5


def test_a_form_overrides_its_preset_only_where_it_was_changed():
    form = Settings.model_validate({"extract": {"words": 90}})
    settings = settings_from_form("cpu", form, ["abstractor.kind=none"])
    assert (settings.extractor.kind, settings.extract.words) == ("encoder", 90)
    assert settings.abstractor.kind == "none"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("extracter.kind=trees", "no setting extracter.kind. Did you mean extractor.kind"),
        ("extractor.training.epoch=2", "Did you mean extractor.training.epochs"),
        ("epochs=2", "extractor.training.epochs or abstractor.training.epochs"),
        ("extractor.kind=forest", "must be one of trees, encoder, pair"),
        ("extract.words=-3", r"extract.words: Input should be greater than 0 \(got '-3'\)"),
        ("promotion.margin=nan", "finite"),
        ("extract.words", "not KEY=VALUE"),
    ],
)
def test_a_wrong_setting_is_explained(change, message):
    with pytest.raises(InputError, match=message):
        load_settings(changes=[change])


def test_all_wrong_settings_are_reported_at_once():
    with pytest.raises(InputError, match=r"(?s)split\.test_share.*generation\.beams"):
        load_settings(changes=["split.test_share=2", "generation.beams=0"])


def undescribed(model):
    for name, field in model.model_fields.items():
        if not field.description:
            yield name
        if isinstance(field.default, BaseModel):
            yield from undescribed(type(field.default))


def test_every_setting_has_a_description():
    assert list(undescribed(Settings)) == []
