"""The `extabs` command in this process, which saves the second that a new one takes to start."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

import pytest

from extabs.cli import main


class Ended(NamedTuple):
    status: int
    out: str
    errors: str


def extabs(*arguments):
    out, errors = io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(errors):
        patch.setattr(sys, "argv", ["extabs", *map(str, arguments)])
        patch.setattr(main, "set_up_console", lambda: None)  # It would take over pytest's logging.
        with pytest.raises(SystemExit) as ended:
            main.main()
    return Ended(ended.value.code, out.getvalue(), errors.getvalue())
