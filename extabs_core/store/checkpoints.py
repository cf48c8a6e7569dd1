"""Training checkpoints, kept in the store under the key of the artifact that they lead to."""

import logging
import shutil
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from extabs_core.store.manifest import MANIFEST, Manifest, Recipe
from extabs_core.store.output import Output
from extabs_core.store.record import DamagedError
from extabs_core.store.store import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Checkpoints:
    store: Store
    key: str

    def save(self, step: int, folder: Path) -> None:
        with suppress(DamagedError):  # An identical run has gone past this step, and cleared it.
            self.store.commit(Recipe("checkpoint", 1), Output(folder), f"{self._root}/{step}")

    def steps(self) -> list[int]:
        """The steps at which a checkpoint was begun, latest first."""
        paths = self.store.backend.list(self._root)
        names = {path.split("/")[2] for path in paths}
        return sorted(map(int, filter(str.isdecimal, names)), reverse=True)

    def restore(self, step: int, target: Path) -> bool:
        """Copy any attempt's whole checkpoint of `step` to `target`; False if there is none."""
        for path in self.store.backend.list(f"{self._root}/{step}"):
            if path.endswith(MANIFEST):
                try:
                    self.store.fetch(self.store.load(Manifest, path), target)
                except DamagedError as damage:
                    log.warning("%s", damage)
                    shutil.rmtree(target, ignore_errors=True)
                else:
                    return True
        log.warning("Skipping the checkpoint of step %d, which is not whole.", step)
        return False

    def keep_only(self, steps: Collection[int] = ()) -> None:
        for step in set(self.steps()).difference(steps):
            self.store.remove(self.store.backend.list(f"{self._root}/{step}"))

    @property
    def _root(self) -> str:
        return f"checkpoints/{self.key}"
