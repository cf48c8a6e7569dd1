"""The failures that extabs explains. Anything else is a bug, and keeps its traceback."""

from importlib.util import find_spec


class ExtabsError(Exception):
    """A failure whose message names the cause and the fix."""


class InputError(ExtabsError):
    """Wrong input or settings: trying again cannot help."""


class UnreadableError(InputError):
    """One document cannot be used. A corpus counts it under `reason` and goes on."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class UnavailableError(ExtabsError):
    """A store, a source or a model hub did not answer: trying again may help."""


def require_extra(extra: str, *modules: str) -> None:
    """Refuse with the install command, before an import would fail without one."""
    for module in modules:
        if find_spec(module) is None:
            raise InputError(f"This needs {module}. Install it with: pip install 'extabs[{extra}]'")


def require_transformers() -> None:
    """Many environments have transformers for another purpose, and not the rest."""
    require_extra("models", "transformers", "torch", "accelerate", "datasets")
