"""Reading small LaTeX papers in tests."""

from extabs_core.readers.assemble import assemble
from extabs_core.readers.latex import read_latex


def draft(main, **others):
    """The draft of `main.tex`; other files are named by keyword, with `.tex` by default."""
    files = {name if "." in name else f"{name}.tex": text for name, text in others.items()}
    return read_latex({p: t.encode() for p, t in {"main.tex": main, **files}.items()}, "main.tex")


def read(main, **others):
    return assemble(draft(main, **others))


def text(main, form="readable", **others):
    """The body on one line, in its readable or marked form."""
    sections = read(main, **others).sections
    return " ".join(getattr(line, form) for part in sections for line in part.sentences)
