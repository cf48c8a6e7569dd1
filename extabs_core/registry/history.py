"""One model name's history: an immutable file for each event, each naming its predecessor.

The rule for forks is that the first writer wins. An event's file is named by its number and is
created only if absent, so of two decisions made at once, one is recorded and one is made again.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import Field

from extabs_core.errors import InputError
from extabs_core.hashing import digest_of
from extabs_core.store.manifest import Ref
from extabs_core.store.record import DamagedError, Record, Value
from extabs_core.store.store import Store

# Every other file can be rebuilt, but a lost event cannot, so each is stored twice.
FOLDERS = ("registry", "registry-copy")
_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,62}")
_EVENT_FILE = re.compile(r"/(\d+)\.json$")


class Decision(Value):
    action: Literal["promoted", "declined", "rolled-back"]
    model: Ref
    identity: str
    """The bundle's identity, by which a model that was rolled back is known again."""
    reason: str
    figures: dict[str, Any] = Field(default_factory=dict)
    by_hand: bool = False


class Event(Record):
    number: int
    previous: str | None
    """The digest of the event before."""
    time: datetime
    decision: Decision


class History:
    """The events as they were when this was made."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self.name = store, checked_name(name)
        paths = [path for folder in FOLDERS for path in store.backend.list(f"{folder}/{name}")]
        numbers = [int(match[1]) for match in map(_EVENT_FILE.search, paths) if match]
        self.events = [self._read(number) for number in range(1, max(numbers, default=0) + 1)]

    @property
    def champions(self) -> list[Decision]:
        """The champion last, and before it those that a rollback would bring back."""
        line: list[Decision] = []
        for decision in (event.decision for event in self.events):
            if decision.action != "declined":
                line = [earlier for earlier in line if earlier.identity != decision.identity]
            if decision.action == "promoted":
                line.append(decision)
        return line

    @property
    def champion(self) -> Decision | None:
        return next(reversed(self.champions), None)

    def was_rolled_back(self, identity: str) -> bool:
        decisions = (event.decision for event in self.events)
        actions = [d.action for d in decisions if d.identity == identity and d.action != "declined"]
        return actions[-1:] == ["rolled-back"]

    def append(self, decision: Decision) -> bool:
        """False if another event came first: read the history again, and decide again."""
        previous = digest_of(self.events[-1].model_dump(mode="json")) if self.events else None
        number = len(self.events) + 1
        event = Event(number=number, previous=previous, time=datetime.now(UTC), decision=decision)
        original, copy = self.paths(number)
        if not self._store.backend.create(original, event.to_bytes()):
            return False
        self._store.backend.write(copy, event.to_bytes())
        self.events.append(event)
        return True

    def mend(self) -> None:
        """Write again any file of an event that only its twin still holds."""
        for event in self.events:
            for path in self.paths(event.number):
                try:
                    self._store.load(Event, path)
                except DamagedError:
                    self._store.backend.write(path, event.to_bytes())

    def paths(self, number: int) -> list[str]:
        return [f"{folder}/{self.name}/{number:08d}.json" for folder in FOLDERS]

    def _read(self, number: int) -> Event:
        original, copy = self.paths(number)
        with suppress(DamagedError):
            return self._store.load(Event, original)
        return self._store.load(Event, copy)


def model_names(store: Store) -> list[str]:
    return sorted({path.split("/")[1] for folder in FOLDERS for path in store.backend.list(folder)})


def checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise InputError(
            f"'{name}' cannot name a model. Use up to 63 small letters, digits, '-' and '_'."
        )
    return name
