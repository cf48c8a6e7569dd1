"""Listing a source: a file, a folder, an s3:// URL or a Hugging Face dataset."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from extabs_core.errors import InputError, require_extra
from extabs_core.files import filesystem, stamp
from extabs_core.sources.formats import SUFFIXES, format_named
from extabs_core.sources.selection import select
from extabs_core.sources.siblings import latex_siblings
from extabs_core.sources.splits import split_named

_HUB = "hf://datasets/"
_DATASET_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")


@dataclass(frozen=True)
class SourceFile:
    url: str
    name: str
    """Its path from the top of the source."""
    size: int
    stamp: str
    named: bool = False
    """The source is this very file. Any others in the listing are LaTeX files that it may input."""


def list_source(source: str) -> list[SourceFile]:
    """The files of `source` that may hold documents, sorted by name."""
    url = _url(source)
    fs, path = filesystem(url)
    try:
        info = fs.info(path)
    except PermissionError:
        if fs.ls(path):  # An S3 policy for `papers/*` forbids asking about `papers` itself.
            return _list_folder(source, fs, path)
        raise
    except FileNotFoundError as error:
        kinds = "file or folder" if url == source else "file, folder or Hugging Face dataset"
        raise InputError(f"{source}: there is no such {kinds}. Check the path.") from error
    if info["type"] == "directory":
        return _list_folder(source, fs, path)
    top, name = PurePosixPath(path).parent, PurePosixPath(PurePosixPath(path).name)
    siblings = latex_siblings(fs, path) if format_named(name) == "latex" else {}
    files = [_source_file(fs, top, other, details) for other, details in siblings.items()]
    return sorted([*files, _source_file(fs, top, path, info, named=True)], key=_name)


def _url(source: str) -> str:
    """`owner/name` is a dataset only where it cannot be a mistyped path."""
    if not source.strip():
        raise InputError("The source is empty. Give a file, a folder or a URL.")
    is_name = _DATASET_NAME.fullmatch(source) and not Path(source).parent.exists()
    url = _HUB + source if is_name and not format_named(PurePosixPath(source)) else source
    if url.startswith(_HUB):
        require_extra("models", "huggingface_hub")
    return url


def _list_folder(source: str, fs: Any, path: str) -> list[SourceFile]:
    top = PurePosixPath(path)
    found = {
        PurePosixPath(name).relative_to(top): info
        for name, info in fs.find(path, detail=True).items()
        if not name.endswith("/")  # Some S3 tools write an empty object for each folder.
    }
    files = [_source_file(fs, top, str(top / name), found[name]) for name in select(found)]
    if not files:
        raise InputError(f"{source}: it holds no file that extabs reads ({' '.join(SUFFIXES)}).")
    if files[0].url.startswith(_HUB):
        _check_one_configuration(_url(source), files)
    return sorted(files, key=_name)


def _check_one_configuration(url: str, files: list[SourceFile]) -> None:
    """A dataset's configurations hold the same papers over again."""
    folders = {file.name.partition("/")[0] for file in files if "/" in file.name}
    if len(configurations := sorted(name for name in folders if not split_named(name))) > 1:
        raise InputError(
            f"{url}: the dataset has several configurations: {', '.join(configurations)}. "
            f"Choose one, as in {url.rstrip('/')}/{configurations[0]}"
        )


def _source_file(
    fs: Any, top: PurePosixPath, path: str, info: Mapping[str, Any], named: bool = False
) -> SourceFile:
    name = str(PurePosixPath(path).relative_to(top))
    # A listing describes a link itself, and the hub's has no dates.
    if info.get("islink") and fs.exists(path):
        info = fs.info(str(Path(path).resolve()))
    version = info.get("blob_id") or stamp(info)
    return SourceFile(fs.unstrip_protocol(path), name, info["size"] or 0, version, named)


def _name(file: SourceFile) -> str:
    return file.name
