"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Source = Annotated[
    str | None,
    Argument(help="The papers: a file, a folder or a URL. With none, the demo's PLOS articles."),
]
Store = Annotated[
    str, Option(envvar="EXTABS_STORE", metavar="URL", help="A folder or an s3:// URL.")
]
Name = Annotated[str | None, Option(help="The model's name. Each name has its own champion.")]
Preset = Annotated[
    str | None,
    Option(metavar="NAME", help="demo, fast (the default with a source), cpu, gpu or paper."),
]
Config = Annotated[Path | None, Option(metavar="FILE", help="Settings, as YAML or JSON.")]
Changes = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change one setting.")
]
Until = Annotated[str | None, Option(metavar="STAGE", help="The last stage to run.")]
Force = Annotated[
    list[str] | None, Option(metavar="STAGE", help="Build a stage again though it is cached.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
