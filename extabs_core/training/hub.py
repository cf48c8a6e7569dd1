"""Pinning a pretrained model, without importing the libraries that run it."""

from pathlib import Path

from extabs_core.errors import InputError, UnavailableError, require_transformers
from extabs_core.hashing import digest_of, file_digest


def resolve_commit(model: str) -> str:
    """The hub commit that a name stands for today, or the digest of a folder's files."""
    require_transformers()
    if Path(model).is_dir():
        files = sorted(path for path in Path(model).iterdir() if path.is_file())
        return digest_of({path.name: file_digest(path) for path in files})

    from huggingface_hub import errors, hf_hub_download

    advice = "Check the name and your access, or give a folder that holds the model."
    try:
        # This falls back on the cached commit when the hub does not answer.
        return Path(hf_hub_download(model, "config.json")).parent.name
    except errors.LocalEntryNotFoundError as error:
        raise UnavailableError(f"Cannot download the model {model}. {advice}") from error
    except (errors.HfHubHTTPError, errors.HFValidationError) as error:
        raise InputError(
            f"There is no model {model}, on the hub or as a folder. {advice}"
        ) from error
