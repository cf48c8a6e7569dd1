"""A trained model as an artifact: its files under `model/`, and the settings that made it."""

from pathlib import Path
from typing import Any, TypeVar

from extabs.tasks.stage import Work
from extabs_core.extractors.base import Assessment, Extractor, GuidedExtractor
from extabs_core.extractors.kinds import KINDS, Kind
from extabs_core.settings.base import Group
from extabs_core.settings.models import ExtractorSettings
from extabs_core.store.output import Output

G = TypeVar("G", bound=Group)

MODEL = "model/"
_SETTINGS = "settings.json"


def model_folder(out: Output, settings: Group) -> Path:
    """The settings are part of the content, since a model is used with them."""
    out.path(_SETTINGS).write_text(settings.model_dump_json(exclude_defaults=True))
    return out.folder / MODEL


def settings_of(work: Work[Any], name: str, kind: type[G]) -> G:
    return kind.model_validate(work.inputs[name].settings)


def fetch_model(work: Work[Any], name: str) -> Path:
    return work.store.local_copy(work.inputs[name], MODEL)


def kind_of(work: Work[Any]) -> Kind:
    return KINDS[settings_of(work, "extractor", ExtractorSettings).kind]


def load_extractor(work: Work[Any]) -> Extractor | GuidedExtractor:
    folder = fetch_model(work, "extractor")
    settings = settings_of(work, "extractor", ExtractorSettings)
    return kind_of(work).code().load(folder, settings, work.job.compute.device)


def read_held_out(work: Work[Any]) -> dict[str, Assessment]:
    """The extractor's out-of-fold view of the papers that it learnt from, by id."""
    rows = work.store.rows(work.inputs["extractor"], "held-out")
    return {row["article_id"]: Assessment.from_row(row) for row in rows}
