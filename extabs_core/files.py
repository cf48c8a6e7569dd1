"""Reaching files by URL, for sources and stores alike."""

from collections.abc import Mapping
from typing import Any

import fsspec

from extabs_core.errors import InputError, require_extra


def filesystem(url: str) -> tuple[fsspec.AbstractFileSystem, str]:
    """The file system that `url` names, and the absolute path on it."""
    options = {}
    if url.startswith("s3://"):
        require_extra("s3", "s3fs")
        # A cached listing hides what other processes write and delete.
        options["use_listings_cache"] = False
    protocol, _ = fsspec.core.split_protocol(url)
    try:
        fs = fsspec.filesystem(protocol or "file", **options)
    except (ValueError, ImportError) as error:
        raise InputError(f"{url}: {error}. Give a local path or an s3:// URL.") from error
    return fs, fs._strip_protocol(url)


def stamp(info: Mapping[str, Any]) -> str:
    """A value from a file's listing that changes whenever the file is written.

    An unchanged stamp saves hashing the file again; a changed one proves nothing.
    """
    if "ETag" in info:
        return str(info["ETag"])
    return ":".join(str(info.get(field)) for field in ("size", "mtime", "created", "ino"))
