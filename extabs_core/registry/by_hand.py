"""Changing a champion by hand. The gate is skipped; the checks on the model are not."""

from pathlib import PurePosixPath

from extabs_core.defaults import DEFAULT_NAME
from extabs_core.errors import InputError
from extabs_core.registry.catalogue import describe
from extabs_core.registry.history import Decision, History, model_names
from extabs_core.registry.lookup import BUNDLES, default_name, locate
from extabs_core.store.manifest import MANIFEST, Manifest
from extabs_core.store.record import if_damaged
from extabs_core.store.store import Store
from extabs_core.summarizing.bundle import read_bundle


@if_damaged("It was not promoted. Build it again with `extabs run`, or name another model.")
def promote(store: Store, model: str, name: str | None, reason: str) -> History:
    """Make `model` the champion, and return the history in which it is."""
    manifest = _stored(store, model)
    if manifest.protocol == "reference-guided":
        raise InputError(
            f"{model} is reference-guided: it reads a paper's true abstract, so it is never "
            "promoted. Train with extractor.kind=trees or encoder."
        )
    decision = Decision(
        action="promoted",
        model=manifest.ref,
        identity=read_bundle(store, manifest).identity,
        reason=_checked(reason),
        by_hand=True,
        facts=describe(store, manifest),
    )
    name = name or _only_name(store)
    while not (history := History(store, name)).append(decision):
        continue
    return history


@if_damaged("Nothing was rolled back. Name a whole model with `extabs promote`.")
def roll_back(store: Store, name: str | None, reason: str) -> History:
    """Bring back the champion before, and return the history in which it is."""
    history = History(store, name or _only_name(store))
    line = history.champions
    if len(line) < 2:
        has = "no earlier champion" if line else "no champion"
        raise InputError(
            f"'{history.name}' has {has} in {store.url}, so there is nothing to go back to. "
            "`extabs models` lists what `extabs promote` can take."
        )
    store.check(store.manifest(line[-2].model), hash_all=True)
    changes = {"action": "rolled-back", "reason": _checked(reason), "figures": {}, "by_hand": True}
    while not history.append(line[-1].model_copy(update=changes)):
        history = History(store, history.name)
        if history.champions != line:
            raise InputError(
                f"The champion '{history.name}' has just changed, so nothing was rolled back. "
                "Look at `extabs models`, then try again."
            )
    return history


def _stored(store: Store, model: str) -> Manifest:
    """A champion is a reference into the store, so a model elsewhere cannot be one."""
    _, found = locate(model, store.url)
    path = f"{BUNDLES}/{PurePosixPath(found.path).name}/{MANIFEST}"
    if store.backend.is_file(path):
        stored = store.load(Manifest, path)
        if stored.digest == found.digest:
            return stored
    raise InputError(
        f"{model} is not in the store {store.url}, and only a stored model can be its champion. "
        "Name the model's own store with --store, or give an id from `extabs models`."
    )


def _only_name(store: Store) -> str:
    names = model_names(store)
    return names[0] if len(names) == 1 else default_name(store) or DEFAULT_NAME


def _checked(reason: str) -> str:
    if not reason.strip():
        raise InputError("The reason is empty. Say why with --reason: it goes into the history.")
    return " ".join(reason.split())
