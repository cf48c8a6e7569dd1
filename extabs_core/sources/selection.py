"""Which files of a folder or an archive may hold documents, as far as their names tell."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from extabs_core.readers.latex import SOURCE_SUFFIXES
from extabs_core.sources.formats import format_named, is_word_file

_STORE_MARK = "extabs-store.json"
_HIDDEN = (".", "__MACOSX", "__pycache__", "~$")
_ABOUT_THE_FOLDER = re.compile(
    # Only in capitals may a name go on freely: LICENSE-MIT.txt, but not license_plates.pdf.
    r"(?:\d*read_?me(?:[._-](?:first|data\w*|files?|\w\w?))?|licen[cs]e|copying)(?:\.\w+)?"
    r"|(?-i:\d*README|LICEN[CS]E|COPYING)[._-].*"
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
    wanted = {path for path in visible if _is_wanted(path, with_latex)}
    # A Word file is listed so that it is counted as a reject, unless its export lies beside it.
    exported = {path.with_suffix("") for path in wanted if not is_word_file(path)}
    return {
        path for path in wanted if not (is_word_file(path) and path.with_suffix("") in exported)
    }


def is_hidden(path: PurePosixPath) -> bool:
    return any(part.startswith(_HIDDEN) for part in path.parts)


def is_latex_source(path: PurePosixPath) -> bool:
    return path.suffix.lower() in SOURCE_SUFFIXES


def _is_wanted(path: PurePosixPath, with_latex: set[PurePosixPath]) -> bool:
    if _ABOUT_THE_FOLDER.fullmatch(path.name) and format_named(path) != "latex":
        return False
    if with_latex and is_latex_source(path):
        return True
    is_document = format_named(path) is not None or is_word_file(path)
    return is_document and not _is_figure(path, with_latex)


def _is_figure(path: PurePosixPath, with_latex: set[PurePosixPath]) -> bool:
    return any(
        folder.parent in with_latex
        and folder not in with_latex
        and _FIGURE_FOLDER.fullmatch(folder.name.lower())
        for folder in path.parents
    )
