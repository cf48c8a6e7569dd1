"""Writes settings.md from the settings' own descriptions: `python docs/make_settings.py`."""

import json
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from extabs_core.settings.loading import PRESETS, load_settings
from extabs_core.settings.pipeline import Settings

PAGE = Path(__file__).with_name("settings.md")
HEAD = """# Settings

A run starts from `--preset NAME`, or from `--config FILE`: YAML or JSON, which may say
`preset: NAME` and override it. `--set KEY=VALUE` overrides either. `null` unsets a value.
Wrong settings are all reported at once, before any work starts.

```sh
extabs run papers/ --preset cpu --set extract.words=150 --set abstractor.training.epochs=2
```

| Preset | For |
| --- | --- |
| `demo` | Every stage on about 100 papers, on two cores. The default with no source. |
| `fast` | A good extractor in minutes, with no GPU and no download. The default with a source. |
| `cpu` | A transformer extractor and an abstractor that a CPU can train in an hour or two. |
| `gpu` | Larger models for a corpus of arXiv's size. It has not been run. |
| `paper` | The published method and its settings; see [methods](methods.md). Reference-guided. |

Every setting but those under `compute` and `promotion` is part of its stage's key. This page is
written by `python docs/make_settings.py`.

| Setting | Default | Presets | Meaning |
| --- | --- | --- | --- |
"""


def rows(default: BaseModel, presets: dict[str, BaseModel], prefix: str = "") -> Iterator[str]:
    for name, field in type(default).model_fields.items():
        value, others = getattr(default, name), {p: getattr(s, name) for p, s in presets.items()}
        if isinstance(value, BaseModel):
            yield from rows(value, others, f"{prefix}{name}.")
            continue
        changed = ", ".join(f"{p}: {shown(v)}" for p, v in others.items() if v != value)
        meaning = " ".join((field.description or "").split())
        yield f"| `{prefix}{name}` | {shown(value)} | {changed} | {meaning} |\n"


def shown(value: object) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def page() -> str:
    return HEAD + "".join(rows(Settings(), {name: load_settings(name) for name in PRESETS}))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
