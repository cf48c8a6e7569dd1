"""Results go to standard output; progress and errors go to standard error."""

import io
import json
import logging
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


def set_up_console() -> None:
    # A terminal shows what it can; a file or a pipe gets UTF-8 whatever the locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    for logger in map(logging.getLogger, ("extabs", "extabs_core")):
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
        logger.propagate = False


def note(message: object) -> None:
    print(message, file=sys.stderr)


def fail(error: BaseException) -> None:
    note("\n".join([f"Error: {error}", *getattr(error, "__notes__", ())]))


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.table import Column, Table

    table = Table(*(Column(name, overflow="fold") for name in header), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(str, row))
    _console().print(table)


def _console() -> "Console":
    from rich.console import Console

    # Papers hold square brackets and colons, which must not be read as styles or emoji.
    width = None if sys.stdout.isatty() else 120
    return Console(markup=False, emoji=False, highlight=False, width=width)
