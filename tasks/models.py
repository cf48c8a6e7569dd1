"""A trained model as an artifact: its files under `model/`, and the settings that made it."""

from pathlib import Path
from typing import Any, TypeVar

from extabs.tasks.stage import Work
from extabs_core.settings.base import Group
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
