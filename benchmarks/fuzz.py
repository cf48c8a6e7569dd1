"""A bounded search for tracebacks and hangs: python benchmarks/fuzz.py [SECONDS]

Needs `pip install atheris`. It feeds the LaTeX reader, the inline converter and the sentence
splitter. An input that fails is saved in the system's temporary folder, and its path is printed.
"""

import sys
import tempfile
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["extabs_core"]):
    from extabs_core.errors import UnreadableError
    from extabs_core.readers.latex import macros, paper, vocabulary
    from extabs_core.readers.latex.inline import convert_inline
    from extabs_core.text.sentences import split_sentences

SYNTAX = [*"{}[]()$%#^_&~*=.,'`aB1 \n", "\n\n", "$$", "#1", "##1", "\\\\", "\\", ". ", "é", "e.g."]
COMMANDS = r"""a b let ifx ifnum if iffalse else fi newif ifthenelse csname endcsname expandafter
futurelet unless begin end input import usepackage verb url item label cite citet ref cref eqref
abstract title appendix textbf bf frac sqrt not left right mathbb hat " [ ] ( ) SI gls newacronym
newtheorem numberwithin setcounter caption tag bibitem xspace vskip footnote twocolumn"""
ENVIRONMENTS = "document abstract figure subfigure align equation verbatim comment thebibliography"
PIECES = [
    *SYNTAX * 3,
    *(f"\\{name} " for name in COMMANDS.split()),
    *(f"\\{side}{{{name}}}" for side in ("begin", "end") for name in ENVIRONMENTS.split()),
    *sorted(macros.DEFINERS)[::2],
    *vocabulary.HEADING_LEVELS,
]


def try_one(data: bytes) -> None:
    """Each byte picks a piece of LaTeX, since random characters seldom spell a command."""
    text = "".join(PIECES[byte % len(PIECES)] for byte in data)
    with suppress(UnreadableError):
        paper.read_paper({"main.tex": text.encode(), "a.tex": data}, "main.tex")
    converted = convert_inline(text)
    if "".join("".join(split_sentences(converted)).split()) != "".join(converted.split()):
        raise AssertionError(f"The splitter changed the text of {converted!r}")


if __name__ == "__main__":
    seconds = sys.argv[1] if len(sys.argv) > 1 else "30"
    limits = [f"-max_total_time={seconds}", "-timeout=30", "-max_len=80", "-len_control=0"]
    atheris.Setup([sys.argv[0], *limits, f"-artifact_prefix={tempfile.gettempdir()}/"], try_one)
    atheris.Fuzz()
