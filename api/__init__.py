"""Read papers, summarize them and score summaries. None of this imports Prefect.

>>> import extabs
>>> summary = extabs.summarize(extabs.read("paper.pdf"), words=150)  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from extabs._api import (
        Document,
        Evidence,
        ExtabsError,
        InputError,
        Model,
        Reject,
        Scores,
        Summary,
        load_model,
        read,
        read_all,
        score,
        summarize,
    )

__all__ = [
    "Document",
    "Evidence",
    "ExtabsError",
    "InputError",
    "Model",
    "Reject",
    "Scores",
    "Summary",
    "load_model",
    "read",
    "read_all",
    "score",
    "summarize",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, because the command line lives in this package and must start at once.
    if name in __all__:
        return getattr(import_module("extabs._api"), name)
    raise AttributeError(f"module 'extabs' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
