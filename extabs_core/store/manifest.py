"""What an artifact says about itself, and the key under which it is found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from extabs_core.hashing import digest_of
from extabs_core.settings.base import Group
from extabs_core.store.record import Record, Value

MANIFEST = "manifest.json"
DAMAGE_MARK = "damaged.txt"
"""Bits can rot under an unchanged stamp. This file makes the next lookup hash its folder."""
KEEP_MARK = "keep.txt"
"""`gc` never frees a folder that holds this file."""

Protocol = Literal["reference-free", "reference-guided"]

# No part starts with a dot or a slash, so no manifest can name a file outside its folder.
InnerPath = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*(/\w[\w.-]*)*$")]


@dataclass(frozen=True)
class Recipe:
    """All that decides an artifact's content."""

    stage: str
    version: int
    settings: Group = field(default_factory=Group)
    inputs: Mapping[str, str] = field(default_factory=dict)
    """The digest of each input, and the commit of each pretrained model."""
    protocol: Protocol = "reference-free"

    @cached_property
    def key(self) -> str:
        changed = self.settings.model_dump(mode="json", exclude_defaults=True)
        return digest_of([self.stage, self.version, changed, dict(self.inputs)])[:32]


def key_path(stage: str, key: str) -> str:
    return f"keys/{stage}/{key}.json"


class Ref(Value):
    """Names one artifact. Tasks pass these, never data."""

    path: InnerPath
    digest: str
    protocol: Protocol = "reference-free"


class Pointer(Record):
    """What a key holds."""

    artifact: Ref


class File(Value):
    size: int
    sha256: str
    stamp: str
    """The file's stamp when it was written: while that stands, a lookup need not hash it."""


class Rows(Value):
    """A table's row count, and a digest that does not depend on the rows' order."""

    count: int = 0
    digest: str = "0" * 64

    def __add__(self, other: "Rows") -> "Rows":
        total = (int(self.digest, 16) + int(other.digest, 16)) % 2**256
        return Rows(count=self.count + other.count, digest=f"{total:064x}")


class Folder(Ref):
    """An artifact's own files."""

    files: dict[InnerPath, File]
    tables: dict[str, Rows]
    counts: dict[str, int]
    """What was dropped or repaired, by reason."""

    @property
    def ref(self) -> Ref:
        return Ref(path=self.path, digest=self.digest, protocol=self.protocol)


class Manifest(Folder, Record):
    """Written last, so that its presence means that the artifact is whole."""

    stage: str
    version: int
    key: str
    settings: dict[str, Any]
    inputs: dict[str, str]
    shards: list[Folder]
    """Artifacts of their own. `tables` and `counts` include theirs."""
    serves: list[str] = Field(default_factory=list)
    """Of a hint: the folders that it helps to find again. It is kept while one of them is."""
    figures: dict[str, Any]
    """What the stage measured, such as losses and throughput."""
    created: datetime
    seconds: float
    device: str
    libraries: dict[str, str]

    @property
    def folders(self) -> list[Folder]:
        return [self, *self.shards]
