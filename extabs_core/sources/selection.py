"""Which files of a folder or an archive may hold documents, as far as their names tell."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from extabs_core.sources.formats import format_named

_STORE_MARK = "extabs-store.json"
_HIDDEN = (".", "__MACOSX", "__pycache__", "~$")
_ABOUT_THE_FOLDER = re.compile(
    r"(?:\d*read_?me|licen[cs]e|copying)(?:[._-].*)?"
    r"|(?:changelog|notice|citation|contributing|requirements|manifest)\.\w+"
    r"|(?:dataset_infos?|dataset_dict|state)\.json|cache-\w+\.arrow",
    re.IGNORECASE,
)
_FIGURE_FOLDER = re.compile(
    r"(?:fig(?:ure)?|im(?:a?ge?)|pic(?:ture)?|plot|graphic)s?(?:[\W\d_].*)?"
)


def select(paths: Iterable[PurePosixPath]) -> set[PurePosixPath]:
    paths = list(paths)
    stores = {path.parent for path in paths if path.name == _STORE_MARK}
    visible = [
        path
        for path in paths
        if not is_hidden(path) and not (stores and stores.intersection(path.parents))
    ]
    tex_files = (path for path in visible if format_named(path) == "latex")
    with_latex = {folder for path in tex_files for folder in path.parents}
    return {path for path in visible if _is_wanted(path, with_latex)}


def is_hidden(path: PurePosixPath) -> bool:
    return any(part.startswith(_HIDDEN) for part in path.parts)


def is_latex_source(path: PurePosixPath) -> bool:
    from extabs_core.readers.latex import SOURCE_SUFFIXES

    return path.suffix.lower() in SOURCE_SUFFIXES


def _is_wanted(path: PurePosixPath, with_latex: set[PurePosixPath]) -> bool:
    if _ABOUT_THE_FOLDER.fullmatch(path.name) and format_named(path) != "latex":
        return False
    if with_latex and is_latex_source(path):
        return True
    return format_named(path) is not None and not _is_figure(path, with_latex)


def _is_figure(path: PurePosixPath, with_latex: set[PurePosixPath]) -> bool:
    return any(
        folder.parent in with_latex
        and folder not in with_latex
        and _FIGURE_FOLDER.fullmatch(folder.name.lower())
        for folder in path.parents
    )
