"""The `extabs` command. Each command imports what it needs when it runs, so help is instant."""

import os
import sys
from collections.abc import Callable

import typer

from extabs.cli import inspecting, models, papers, service, studies, training, upkeep
from extabs.cli.console import fail, set_up_console
from extabs_core.errors import ExtabsError, InputError

app = typer.Typer(
    help="Train, evaluate and apply summarizers for long scientific documents.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
COMMANDS: list[Callable[..., None]] = [
    *(papers.summarize, papers.read, papers.score, papers.predict, training.run),
    *(service.deploy, service.worker, service.up, inspecting.doctor, inspecting.runs),
    *(*models.COMMANDS, upkeep.verify, upkeep.gc),
]
for command in COMMANDS:
    app.command()(command)
app.add_typer(studies.app, name="study")


def main() -> None:
    # On a busy machine, OpenMP threads that spin for each other slow the trees tenfold.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    set_up_console()
    try:
        app()
    except ExtabsError as error:
        fail(error)
        sys.exit(2 if isinstance(error, InputError) else 1)
