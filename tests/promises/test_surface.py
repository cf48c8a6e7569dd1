"""A program written against a release keeps working: surface.txt only ever gains lines."""

import dataclasses
import inspect
import json
from importlib import import_module
from pathlib import Path

import pytest
import typer
from pydantic import BaseModel

import extabs
from extabs.cli.main import app
from extabs.flows.summarize import Summaries
from extabs.tasks.tables import SUMMARIES
from extabs_core.document import Section, Sentence
from extabs_core.settings.loading import PRESETS
from extabs_core.settings.pipeline import Settings
from support import commanding
from support.settings import as_flags

PINNED = Path(__file__).with_name("surface.txt")
TRAINING = ["papers.jsonl", "--config", "settings.yaml", "--json"]
TINY_MODELS = as_flags(
    [
        *("ablation.bert=bert", "ablation.bart=bart", "generation.engine=transformers"),
        *(f"ablation.{name}=./absent" for name in ("roberta", "electra", "gpt2")),
        *(f"back_translation.to_{name}=./absent" for name in ("german", "english")),
    ]
)
PRINTING_JSON = {
    "run": TRAINING,
    "run --dry-run": TRAINING,
    "summarize": ["new.jsonl", "--method", "lead", "--json"],
    "read": ["appended.md"],
    "score": ["new.jsonl", "new.jsonl", "--json"],
    "predict": ["new.jsonl", "--model", "predictor", "--json"],
    "runs": ["--limit", "1", "--json"],
    "models": ["--json"],
    "models default": ["--json"],
    "models default default": ["--json"],
    "verify": ["--json"],
    "study ablation": [*TRAINING, *TINY_MODELS],
    "study citations": TRAINING,
    "deploy": [*TRAINING, "--name", "surface"],
    "doctor": ["--preset", "fast", "--json"],
    "gc": ["--days", "0", "--json"],
}


def python_names():
    for name in extabs.__all__:
        yield f"python extabs.{name}"
        yield from (f"python extabs.{name}{part}" for part in parts_of(getattr(extabs, name)))
    for held in (Section, Sentence, Summaries):
        yield from (f"python {held.__name__}{part}" for part in parts_of(held))


def parts_of(thing):
    if inspect.isfunction(thing):
        for place, one in enumerate(inspect.signature(thing).parameters.values()):
            where = "" if one.kind is one.KEYWORD_ONLY else f"{place}: "
            default = "" if one.default is one.empty else f"={one.default!r}"
            yield f"({where}{one.name}{default})"
    elif dataclasses.is_dataclass(thing):
        yield from (f".{field.name}" for field in dataclasses.fields(thing))
        yield from (f".{name}" for name, one in vars(thing).items() if isinstance(one, property))
    elif issubclass(thing, tuple):
        yield from (f".{name}" for name in thing._fields)
    elif issubclass(thing, BaseModel):
        yield from (f".{name}" for name in thing.model_fields)


def commands(command, path="command extabs"):
    for one in command.params:
        yield f"{path} {'/'.join(one.opts)}{' (required)' if one.required else ''}"
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, f"{path} {name}")


def flow_parameters():
    for name in ("train", "summarize", "ablation", "citations"):
        flow = getattr(import_module(f"extabs.flows.{name}"), name)
        yield from (f"flow {flow.name}{part}" for part in parts_of(flow.fn))


def settings(values, path="setting "):
    for name, value in values.items():
        if isinstance(value, dict):
            yield from settings(value, f"{path}{name}.")
        else:
            yield f"{path}{name}={json.dumps(value)}"


def fields(value, path):
    if isinstance(value, dict) and not path.endswith(
        ("settings", "counts", "figures", "pretrained")
    ):
        for name, inner in value.items():
            yield f"{path}.{name}"
            yield from fields(inner, f"{path}.{name}")
    for inner in value if isinstance(value, list) else ():
        yield from fields(inner, f"{path}[]")


def json_fields():
    Path("appended.md").write_text("## Ice\nIt melts.\n## Appendix\nIt is cold.")
    for name, arguments in PRINTING_JSON.items():
        _, printed, errors = commanding.extabs(*name.split(), *arguments)
        assert printed, f"{name}: {errors}"
        yield from fields(json.loads(printed), f"json {name}")


@pytest.mark.usefixtures("prefect", "format_1")
def test_the_public_surface_is_the_pinned_one():
    surface = {
        *python_names(),
        *commands(typer.main.get_command(app)),
        *flow_parameters(),
        *settings(Settings().model_dump()),
        *(f"preset {name}" for name in PRESETS),
        *json_fields(),
        *(f"column summaries.{field.name}" for field in SUMMARIES),
    }
    pinned = set(PINNED.read_text("utf-8").splitlines())
    assert not pinned - surface, "Programs rely on these:\n" + "\n".join(sorted(pinned - surface))
    assert not surface - pinned, "To promise these, add them:\n" + "\n".join(
        sorted(surface - pinned)
    )
