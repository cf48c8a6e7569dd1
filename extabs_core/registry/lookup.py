"""From what a user calls a model to its manifest."""

from extabs_core.defaults import DEFAULT_NAME
from extabs_core.errors import InputError
from extabs_core.registry.history import NAME, History, model_names
from extabs_core.store.manifest import MANIFEST, Manifest
from extabs_core.store.store import Store

BUNDLES = "artifacts/bundle"


def locate(model: str, store_url: str) -> tuple[Store, Manifest]:
    """The bundle that a name, an id, a folder or a URL stands for, and a store that can read it.

    The store is asked only about a bare word, so a folder loads with no store and no network.
    """
    if NAME.fullmatch(model) and (store := Store(store_url)).exists():
        history = History(store, model)
        if history.champion:
            return store, store.manifest(history.champion.model)
        if history.events:
            raise InputError(f"'{model}' has no champion. `extabs models` says why.")
        if store.backend.list(f"{BUNDLES}/{model}"):
            return store, store.load(Manifest, f"{BUNDLES}/{model}/{MANIFEST}")
    if found := open_folder(model, "bundle", "model"):
        return found
    raise InputError(
        f"'{model}' is neither a model's folder, nor a model's name or id in {store_url}. "
        "`extabs models` lists them."
    )


def open_folder(url: str, stage: str, noun: str) -> tuple[Store, Manifest] | None:
    """An artifact of `stage`, wherever its folder was copied to, if there is one at `url`."""
    parent, _, folder = Store(url).url.rpartition("/")
    holder = Store(parent or "/")
    if not url or not holder.backend.is_file(f"{folder}/{MANIFEST}"):
        return None
    manifest = holder.load(Manifest, f"{folder}/{MANIFEST}")
    if manifest.stage != stage:
        raise InputError(f"{url} holds the stage {manifest.stage}, not a {noun}.")
    return holder, manifest.model_copy(update={"path": folder})


def default_name(store: Store) -> str | None:
    """The name whose champion is meant when none is given, if any has one."""
    names = model_names(store) if store.exists() else []
    if DEFAULT_NAME in names and History(store, DEFAULT_NAME).champion:
        return DEFAULT_NAME
    crowned = [name for name in names if History(store, name).champion]
    if len(crowned) > 1:
        raise InputError(
            f"{store.url} has the models {', '.join(crowned)}. Name one of them, as in "
            f"`summarize --model {crowned[-1]}` or `rollback --name {crowned[-1]}`."
        )
    return next(iter(crowned), None)
