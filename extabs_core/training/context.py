"""What a model's training is given besides its data and its settings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from extabs_core.store.checkpoints import Checkpoints

Progress = Callable[[float, str], None]
"""Told the share of the work that is done, and what is going on."""


def unwatched(share: float, activity: str) -> None:
    """The progress of work that nobody watches."""


@dataclass(frozen=True)
class Context:
    checkpoints: Checkpoints
    device: str = "auto"
    processes: int | None = None
    commits: Mapping[str, str] = field(default_factory=dict)
    """The commit that each pretrained model was resolved to when the key was made."""
    progress: Progress = unwatched
    figures: dict[str, Any] = field(default_factory=dict)
    """Training adds what it measured."""
