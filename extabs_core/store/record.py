"""The JSON files of a store. Each carries its format version and a checksum of itself."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from extabs_core.errors import ExtabsError, InputError
from extabs_core.hashing import digest_of

FORMAT = 1
_UNKNOWN_NAME_OR_CHOICE = {"extra_forbidden", "literal_error", "value_error"}


class DamagedError(ExtabsError):
    """Something in the store is not what was written."""

    def __init__(self, url: str, problem: str) -> None:
        super().__init__(url, problem)
        self.url = url
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.url} is damaged: {self.problem}."


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class Record(Value):
    format: int = FORMAT

    def to_bytes(self) -> bytes:
        fields = self.model_dump(mode="json")
        return json.dumps({**fields, "checksum": digest_of(fields)}, indent=1).encode()

    @classmethod
    def from_bytes(cls, data: bytes | None, url: str) -> Self:
        if data is None:
            raise DamagedError(url, "it is missing")
        try:
            fields = dict(json.loads(data))
        except (ValueError, TypeError) as error:
            raise DamagedError(url, "it is not valid JSON") from error
        if fields.pop("checksum", None) != digest_of(fields):
            raise DamagedError(url, "its checksum is wrong")
        refuse_newer(fields["format"], url)
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            for problem in error.errors():
                if problem["type"] in _UNKNOWN_NAME_OR_CHOICE:
                    field = ".".join(map(str, problem["loc"]))
                    raise InputError(
                        f"{url} was written by a later extabs: this one does not know "
                        f"{field}={problem['input']}. Upgrade extabs."
                    ) from error
            raise DamagedError(url, f"it is no valid {cls.__name__.lower()}") from error


@contextmanager
def if_damaged(advice: str) -> Iterator[None]:
    """Add what to do, where no run is at hand to rebuild it."""
    try:
        yield
    except DamagedError as damage:
        damage.add_note(advice)
        raise


def refuse_newer(version: int, url: str) -> None:
    if version > FORMAT:
        raise InputError(
            f"{url} has format version {version}, and this extabs reads up to {FORMAT}. "
            "Upgrade extabs."
        )
