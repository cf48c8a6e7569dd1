"""What is deployed for one model name, in a form that any worker can read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

from prefect.client.schemas.schedules import CronSchedule
from pydantic import ValidationError

from extabs.flows.request import TrainingRequest
from extabs_core.errors import InputError
from extabs_core.settings.loading import read_config
from extabs_core.store.backend import Backend

_NAMES_A_MODEL = re.compile(r".*\.model|back_translation\.to_\w+|ablation\.\w+")


@dataclass(frozen=True)
class Plan:
    request: TrainingRequest
    preset: str
    changes: Sequence[str] = ()
    """What differs from the preset. Sent as they are, so that the form can swap the preset."""
    schedule: CronSchedule | None = None
    pools: Mapping[str, str] = field(default_factory=lambda: {"cpu": "cpu", "gpu": "gpu"})
    images: Mapping[str, str | None] = field(default_factory=dict)
    notify: str | None = None

    @property
    def summarizing(self) -> dict[str, Any]:
        """The default parameters of a batch run, whose form asks for the source."""
        return {"store": Backend(self.request.store).url, "name": self.request.name}

    @property
    def studying(self) -> dict[str, Any]:
        """The default parameters of a study. Every run starts in a temporary folder."""
        return self.summarizing | {
            "source": _absolute(self.request.source),
            "preset": self.preset,
            "changes": [_with_absolute_model(change) for change in self.changes],
        }

    @property
    def training(self) -> dict[str, Any]:
        return self.studying | {"until": self.request.until, "force": list(self.request.force)}


def preset_and_changes(
    preset: str, config: Path | None, changes: Sequence[str]
) -> tuple[str, list[str]]:
    """A worker cannot read the settings file, so it travels as KEY=VALUE lines."""
    values = read_config(config) if config else {}
    return values.pop("preset", preset).lower(), [*_lines(values), *changes]


def cron_schedule(cron: str, timezone: str) -> CronSchedule:
    zones = {zone.lower(): zone for zone in available_timezones()}
    if timezone.lower() not in zones:
        raise InputError(f"There is no time zone '{timezone}'. Give one such as Europe/Berlin.")
    try:
        return CronSchedule(cron=" ".join(cron.split()), timezone=zones[timezone.lower()])
    except ValidationError:
        raise InputError(
            f"'{cron}' is not a cron expression. '0 3 * * 1' means Mondays at 03:00."
        ) from None


def _lines(values: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _lines(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}={'null' if value is None else value}"


def _with_absolute_model(change: str) -> str:
    key, _, value = map(str.strip, change.partition("="))
    return f"{key}={_absolute(value) if value and _NAMES_A_MODEL.fullmatch(key) else value}"


def _absolute(location: str) -> str:
    """URLs and names on the hub stay as they are."""
    path = Path(location).expanduser()
    return str(path.absolute()) if path.exists() else location
