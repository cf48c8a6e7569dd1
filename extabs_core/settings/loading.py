"""From a preset, a file and `KEY=VALUE` changes to checked settings."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import reduce
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from extabs_core.errors import InputError
from extabs_core.readers.decoding import decode
from extabs_core.settings.pipeline import Settings
from extabs_core.settings.reading import Columns

Preset = Literal["demo", "fast", "cpu", "gpu", "paper"]
PRESETS: tuple[Preset, ...] = get_args(Preset)


def load_settings(
    preset: str | None = None, *, config: Path | None = None, changes: Sequence[str] = ()
) -> Settings:
    """Each layer overrides the one before. A file may start from a preset with `preset: NAME`."""
    from_file = read_config(config) if config else {}
    preset = from_file.pop("preset", preset)
    base = preset_values(preset) if preset else {}
    return checked(base, from_file, *map(parse_change, changes))


def settings_from_form(
    preset: str | None, settings: Settings | None, changes: Sequence[str]
) -> Settings:
    """A form fills in every default, so only the other values can be meant to override."""
    filled = settings.model_dump(exclude_defaults=True) if settings else {}
    return checked(preset_values(preset) if preset else {}, *map(parse_change, changes), filled)


def columns_from(mappings: Sequence[str]) -> Columns:
    """From lines such as `text=body`."""
    return checked(*(parse_change(f"clean.columns.{line}") for line in mappings)).clean.columns


def checked(*layers: Mapping[str, Any]) -> Settings:
    """Merge the layers, and report all wrong settings at once."""
    try:
        return Settings.model_validate(reduce(_merged, layers, dict[str, Any]()))
    except ValidationError as error:
        raise InputError("\n".join(map(_explain, error.errors()))) from None


def preset_values(name: str) -> dict[str, Any]:
    presets = yaml.safe_load(files(__package__).joinpath("presets.yaml").read_text("utf-8"))
    if str(name).lower() not in presets:
        raise InputError(f"There is no preset '{name}'. Choose from {', '.join(PRESETS)}.")
    return dict(presets[name.lower()])


def parse_change(change: str) -> dict[str, Any]:
    key, equals, text = change.partition("=")
    if not equals:
        raise InputError(f"'{change}' is not KEY=VALUE, such as extract.words=200.")
    # Values stay strings for pydantic to convert, so that a column may be called `no` or `2024`.
    return _nested(key.strip(), None if text.strip() in {"null", ""} else text.strip())


def setting_names(model: type[BaseModel] = Settings, prefix: str = "") -> Iterator[str]:
    for name, field in model.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from setting_names(type(field.default), f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}"


def read_config(path: Path) -> dict[str, Any]:
    try:
        values = yaml.safe_load(decode(path.read_bytes())) or {}
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"Cannot read the settings in {path}: {error}") from error
    if not isinstance(values, dict):
        raise InputError(f"{path} must hold YAML or JSON settings, such as 'preset: fast'.")
    return reduce(_merged, (_nested(str(key), value) for key, value in values.items()), {})


def _nested(key: str, value: object) -> dict[str, Any]:
    first, dot, rest = key.partition(".")
    return {first: _nested(rest, value) if dot else value}


def _merged(base: dict[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_groups = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_groups else value
    return merged


def _explain(error: ErrorDetails) -> str:
    key, given = ".".join(map(str, error["loc"])), error["input"]
    if error["type"] != "extra_forbidden":
        shown = "" if isinstance(given, dict) else f" (got {given!r})"
        cause = error["msg"].removeprefix("Value error, ")
        return f"Setting {key}: {cause}{shown}." if key else f"Settings: {cause}."
    while isinstance(given, dict) and given:
        inner, given = next(iter(given.items()))
        key = f"{key}.{inner}"
    names = list(setting_names())
    misplaced = [name for name in names if name.endswith(f".{key}")]
    nearest = misplaced or get_close_matches(key, names, n=1, cutoff=0)
    return f"There is no setting {key}. Did you mean {' or '.join(nearest)}?"
