"""From what a user calls a model to its manifest."""

from extabs_core.defaults import DEFAULT_NAME
from extabs_core.errors import InputError
from extabs_core.registry.history import History, model_names
from extabs_core.store.manifest import MANIFEST, Manifest
from extabs_core.store.store import Store


def locate(name_or_url: str, store_url: str) -> tuple[Store, Manifest]:
    """A name's champion, or the bundle in a folder or at a URL, and a store that can read it."""
    store = Store(store_url)
    if "/" not in name_or_url and store.exists() and name_or_url in model_names(store):
        if champion := History(store, name_or_url).champion:
            return store, store.manifest(champion.model)
        raise InputError(f"'{name_or_url}' has no champion. `extabs models` says why.")
    parent, _, folder = Store(name_or_url).url.rpartition("/")
    holder = Store(parent or "/")
    if holder.backend.read(f"{folder}/{MANIFEST}") is None:
        raise InputError(
            f"'{name_or_url}' is neither a model's folder nor a model's name in {store.url}. "
            "`extabs models` lists the names."
        )
    manifest = holder.load(Manifest, f"{folder}/{MANIFEST}")
    if manifest.stage != "bundle":
        raise InputError(f"{name_or_url} holds the stage {manifest.stage}, not a model.")
    return holder, manifest.model_copy(update={"path": folder})


def default_name(store: Store) -> str | None:
    """The name whose champion is meant when none is given, if any has one."""
    names = model_names(store) if store.exists() else []
    crowned = [name for name in names if History(store, name).champion]
    if len(crowned) > 1 and DEFAULT_NAME not in crowned:
        raise InputError(f"{store.url} has the models {', '.join(crowned)}. Name one of them.")
    return DEFAULT_NAME if DEFAULT_NAME in crowned else next(iter(crowned), None)
