"""Hashes that are the same in every process, on every machine and in every release."""

import hashlib
import json
from pathlib import Path


def canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def digest_of(value: object) -> str:
    """The SHA-256 of a JSON value, whatever the order of its keys."""
    return hashlib.sha256(canonical(value)).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def seed_of(*parts: object) -> int:
    return int(digest_of(parts)[:13], 16)


def lot(*parts: object) -> float:
    """A number in [0, 1) that looks random and depends on `parts` alone."""
    return seed_of(*parts) / 16**13
