"""LaTeX: whole papers, and the fragments of it that other formats hold (`inline`).

A paper goes through `source` (tokens), `expansion` (inputs, macros, conditionals), `body` and
`prose` (words, maths, floats) and `outline` (sections). Nothing is run, and no file is opened.
"""

from collections.abc import Mapping

from extabs_core.readers.draft import Draft

SOURCE_SUFFIXES = (".tex", ".ltx", ".latex", ".sty", ".bbl", ".txt", ".def", ".inc")
"""The files to load from a paper's folder. Authors input values from `.txt` files."""


def read_latex(files: Mapping[str, bytes], root: str | None = None) -> Draft:
    """Read one paper from its files, by relative POSIX path. Finds the root if none is given."""
    from extabs_core.readers.latex.paper import read_paper

    return read_paper(files, root)
