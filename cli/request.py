"""From the options that `run`, `study`, `deploy` and `up` share to what they ask for."""

from pathlib import Path
from typing import TYPE_CHECKING

from extabs_core.defaults import DEFAULT_NAME
from extabs_core.errors import InputError

if TYPE_CHECKING:
    from extabs.flows.request import TrainingRequest


def training_request(
    source: str | None,
    preset: str | None,
    config: Path | None,
    changes: list[str] | None,
    store: str,
    name: str | None,
    until: str | None = None,
    force: list[str] | None = None,
) -> "TrainingRequest":
    from extabs.flows.request import TrainingRequest
    from extabs_core.corpus.demo import demo_source
    from extabs_core.settings.loading import load_settings

    if preset and config:
        raise InputError("Give --preset or --config. A file can start with 'preset: NAME'.")
    is_demo = source is None
    settings = load_settings(preset or default_preset(source), config=config, changes=changes or ())
    return TrainingRequest(
        demo_source() if source is None else source,
        settings,
        store,
        name or ("demo" if is_demo else DEFAULT_NAME),
        until,
        force or (),
    )


def default_preset(source: str | None) -> str:
    return "demo" if source is None else "fast"
