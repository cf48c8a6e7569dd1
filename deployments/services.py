"""A long-lived process of the local stack, with all that it starts."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from extabs_core.errors import ExtabsError

_START_SECONDS = 300
_STOP_SECONDS = 20


class Service:
    def __init__(
        self, name: str, command: Sequence[str], environment: Mapping[str, str], logs: Path
    ) -> None:
        self.name, self.log = name, logs / f"{name}.log"
        self._command, self._environment = command, environment

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def start(self) -> None:
        # In a group of its own, so that Ctrl-C stops the workers before the server that they tell.
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                self._command,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def stop(self) -> None:
        """Ask the process to end, then kill whatever is left of its group."""
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not is_ready():
            if not self.alive or time.monotonic() > deadline:
                last_lines = self.log.read_text(errors="replace").strip().splitlines()[-4:]
                raise ExtabsError(
                    "\n".join([f"The {self.name} did not start ({self.log}):", *last_lines])
                )
            time.sleep(0.5)
