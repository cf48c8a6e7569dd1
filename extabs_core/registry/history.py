"""One model name's history: an immutable file for each event, each naming its predecessor.

The rule for forks is that the first writer wins. An event's file is named by its number and is
created only if absent, so of two decisions made at once, one is recorded and one is made again.
"""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Any, Literal

from pydantic import Field

from extabs_core.errors import ExtabsError, InputError
from extabs_core.registry.facts import Facts
from extabs_core.store.manifest import Ref
from extabs_core.store.record import DamagedError, Record, Value
from extabs_core.store.store import Store

log = logging.getLogger(__name__)

# Every other file can be rebuilt, but a lost event cannot, so each is stored twice.
FOLDERS = ("registry", "registry-copy")
NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,62}")
_EVENT_FILE = re.compile(rf"[^/]+/(?P<name>{NAME.pattern})/(?P<number>\d{{8}})\.json")


class LostEventError(ExtabsError):
    """Neither file of an event can be read, so who is champion is not known."""


class Decision(Value):
    action: Literal["promoted", "declined", "rolled-back"]
    model: Ref
    identity: str
    """The bundle's identity, by which a model that was rolled back is known again."""
    reason: str
    figures: dict[str, Any] = Field(default_factory=dict)
    by_hand: bool = False
    facts: Facts | None = None

    @property
    def model_id(self) -> str:
        return PurePosixPath(self.model.path).name


class Event(Record):
    number: int
    previous: str | None
    """The checksum of the event before."""
    time: datetime
    decision: Decision


class History:
    """The events as they were when this was made."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self.name = store, checked_name(name)
        listed = [path for folder in FOLDERS for path in store.backend.list(f"{folder}/{name}")]
        last = max((int(match["number"]) for match in _event_files(listed)), default=0)
        self._files = store.backend.read_all([self._paths(n)[0] for n in range(1, last + 1)])
        self._data: list[bytes] = []
        self.events = [self._read(number) for number in range(1, last + 1)]

    @property
    def champions(self) -> list[Decision]:
        """The champion last, and before it those that a rollback would bring back."""
        line: list[Decision] = []
        for decision in self._changes():
            line = [earlier for earlier in line if earlier.identity != decision.identity]
            if decision.action == "promoted":
                line.append(decision)
        return line

    @property
    def champion(self) -> Decision | None:
        return next(reversed(self.champions), None)

    @property
    def ever_champions(self) -> list[Ref]:
        """The latest copy of every model that was ever champion."""
        return list({decision.identity: decision.model for decision in self._changes()}.values())

    def was_rolled_back(self, identity: str, origin: str) -> bool:
        """A training may not repeat to the bit, so a model is known by its origin too."""
        actions = [
            one.action
            for one in self._changes()
            if one.identity == identity or (one.facts and one.facts.origin == origin)
        ]
        return actions[-1:] == ["rolled-back"]

    def has_declined(self, decision: Decision) -> bool:
        """Whether it has said the same of the same model since the champion last changed."""
        latest = (event.decision for event in reversed(self.events))
        declined = takewhile(lambda one: one.action == "declined", latest)
        return any((one.model, one.reason) == (decision.model, decision.reason) for one in declined)

    def append(self, decision: Decision) -> bool:
        """False if another event came first: read the history again, and decide again."""
        self.mend()
        if decision.action == "promoted":
            self._secure(decision.model)
        number = len(self.events) + 1
        event = Event(
            number=number, previous=self._link(number), time=datetime.now(UTC), decision=decision
        )
        (original, copy), data = self._paths(number), event.to_bytes()
        if not self._store.backend.create(original, data):
            return False
        self._store.backend.write(copy, data)
        self._files |= {original: data, copy: data}
        self._data.append(data)
        self.events.append(event)
        return True

    def mend(self) -> None:
        """Write again any file of an event that only its twin still holds."""
        for path, data in list(self._unlike_twins()):
            self._store.backend.write(path, data)
            self._files[path] = data
            log.warning("Restored %s from its twin.", self._store.backend.url_of(path))

    def damage(self) -> Iterator[DamagedError]:
        url_of, latest_copy = self._store.backend.url_of, self._paths(len(self.events))[1]
        for path, _ in self._unlike_twins():
            if self._files[path] is not None:
                yield DamagedError(url_of(path), "it differs from its twin")
            elif path != latest_copy:  # Which a writer may not have reached.
                yield DamagedError(url_of(path), "it is missing")
        for number, event in enumerate(self.events, start=1):
            if event.previous != self._link(number):
                yield DamagedError(url_of(self._paths(number)[0]), "it follows another history")

    def _secure(self, model: Ref) -> None:
        """Marked before its last check: either `gc` sees the mark, or this sees what `gc` did."""
        manifest = self._store.manifest(model)
        self._store.check(manifest, hash_all=True)
        self._store.keep(model, "This model has been promoted.")
        self._store.check(manifest)

    def _changes(self) -> list[Decision]:
        return [event.decision for event in self.events if event.decision.action != "declined"]

    def _link(self, number: int) -> str | None:
        """From the file, since the parsed event would gain the fields of a later release."""
        return str(json.loads(self._data[number - 2])["checksum"]) if number > 1 else None

    def _unlike_twins(self) -> Iterator[tuple[str, bytes]]:
        wanted = {path: data for n, data in enumerate(self._data, 1) for path in self._paths(n)}
        self._files |= self._store.backend.read_all([p for p in wanted if p not in self._files])
        return ((path, data) for path, data in wanted.items() if self._files[path] != data)

    def _paths(self, number: int) -> list[str]:
        return [f"{folder}/{self.name}/{number:08d}.json" for folder in FOLDERS]

    def _read(self, number: int) -> Event:
        backend = self._store.backend
        for path in self._paths(number):
            data = self._files[path] if path in self._files else backend.read(path)
            with suppress(DamagedError):
                event = Event.from_bytes(data, backend.url_of(path))
                if data and event.number == number:
                    self._data.append(data)
                    return event
        raise LostEventError(
            f"Both {' and '.join(map(backend.url_of, self._paths(number)))} are damaged, so the "
            f"champion '{self.name}' is not known. Restore either from a backup. Or move both "
            "folders out of the store, and name the champion with `extabs promote`."
        )


def model_names(store: Store) -> list[str]:
    listed = [path for folder in FOLDERS for path in store.backend.list(folder)]
    return sorted({match["name"] for match in _event_files(listed)})


def checked_name(name: str) -> str:
    if not NAME.fullmatch(name):
        raise InputError(
            f"'{name}' cannot name a model. Use up to 63 small letters, digits, '-' and '_'."
        )
    return name


def _event_files(paths: list[str]) -> Iterator[re.Match[str]]:
    return filter(None, map(_EVENT_FILE.fullmatch, paths))
