"""What the results of any study offer to the terminal, the UI and the report."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from extabs_core.store.record import Record


class Table(NamedTuple):
    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""


class Study(Record):
    @abstractmethod
    def tables(self) -> list[Table]: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...
