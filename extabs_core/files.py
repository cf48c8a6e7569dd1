"""Reaching files by URL, for sources and stores alike."""

import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import fsspec

from extabs_core.errors import InputError, UnavailableError, require_extra

_NO_ROOM = [
    *map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)),
    "Cannot write binary data",  # LightGBM
    "PytorchStreamWriter failed writing",
    "unexpected pos",  # torch, on closing that file
]
_WRONG_S3_SETUP = {
    "NoCredentialsError",
    "PartialCredentialsError",
    "ProfileNotFound",
    "ParamValidationError",
}


def filesystem(url: str) -> tuple[fsspec.AbstractFileSystem, str]:
    """The file system that `url` names, and the absolute path on it."""
    if "@" in urlsplit(url).netloc:
        raise InputError("A URL must not hold credentials: put them in the environment.")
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


@contextmanager
def reaching(url: str) -> Iterator[None]:
    """Explain a file system's failures, and tell those that may pass from those that will not."""
    try:
        yield
    except FileNotFoundError:
        raise
    except (PermissionError, NotADirectoryError, FileExistsError) as error:
        raise InputError(f"Cannot use {url}: {error}. Check the path and your access.") from error
    except Exception as error:
        # s3fs passes botocore's and aiohttp's errors on as they are.
        library = type(error).__module__.partition(".")[0]
        if not isinstance(error, OSError) and library not in {"botocore", "aiobotocore", "aiohttp"}:
            raise
        if type(error).__name__ in _WRONG_S3_SETUP:
            raise InputError(
                f"Cannot use {url}: {error}. Check the URL and the AWS_* variables. For a public "
                "bucket, set FSSPEC_S3_ANON=true."
            ) from error
        if is_out_of_room(error):
            raise  # Only the writer knows which disk it was filling.
        raise UnavailableError(
            f"Cannot reach {url}: {error}. Check that it is up and has free space."
        ) from error


def is_out_of_room(error: Exception) -> bool:
    """By the message, since each library raises a class of its own."""
    return any(cause in str(error) for cause in _NO_ROOM)
