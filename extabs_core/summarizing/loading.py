"""Finding a model by its name, its URL or its folder."""

from extabs_core.registry.lookup import locate
from extabs_core.store.manifest import Manifest
from extabs_core.store.record import if_damaged
from extabs_core.store.store import Store
from extabs_core.summarizing.summarizer import Model


@if_damaged("It was not used. Export or train it again, or go back with `extabs rollback`.")
def load_model(name_or_url: str, store: str, device: str = "auto") -> Model:
    """Every file is checked against its hash before the model is used."""
    holder, manifest = locate(name_or_url, store)
    return open_bundle(holder, manifest, device)


def open_bundle(store: Store, manifest: Manifest, device: str) -> Model:
    return Model(
        store.local_copy(manifest), name=store.backend.url_of(manifest.path), device=device
    )
