"""Copying a model out of its store."""

from pathlib import Path
from tempfile import TemporaryDirectory

from extabs_core.errors import ExtabsError, InputError
from extabs_core.files import is_out_of_room
from extabs_core.registry.lookup import locate
from extabs_core.store.manifest import MANIFEST, Manifest
from extabs_core.store.record import if_damaged
from extabs_core.summarizing.bundle import SEEN_PAPERS


@if_damaged("Nothing was exported. `extabs run` builds the model again.")
def export(model: str, folder: str, store_url: str) -> Path:
    """The folder appears whole or not at all, and every file is checked on its way."""
    target = _unused(folder)
    store, stored = locate(model, store_url)
    manifest = _shareable(stored)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".partial", ".extabs-", target.parent) as scratch:
            copy = store.fetch(manifest, Path(scratch, "model"))
            # The manifest of a loaded folder has that folder's name, which need not be a valid one.
            (copy / MANIFEST).write_bytes(manifest.model_copy(update={"path": "model"}).to_bytes())
            copy.rename(target)  # Fails if something has been put there since.
    except OSError as error:
        kind = ExtabsError if is_out_of_room(error) else InputError
        raise kind(f"Cannot write {target}: {error.strerror}. Choose another folder.") from error
    return target


def _unused(folder: str) -> Path:
    if "://" in folder:
        raise InputError(f"{folder} is a URL. Export to a local folder, then copy that.")
    target = Path(folder).expanduser().resolve()
    is_empty_folder = target.is_dir() and not any(target.iterdir())
    if target == Path.cwd() or (target.exists() and not is_empty_folder):
        raise InputError(f"{target} exists, and an export overwrites nothing. Name a new folder.")
    return target


def _shareable(manifest: Manifest) -> Manifest:
    """Without the list of training papers, which may be private and serves only the gate."""
    files = {
        name: file for name, file in manifest.files.items() if name != f"{SEEN_PAPERS}.parquet"
    }
    return manifest.model_copy(update={"files": files, "tables": {}})
