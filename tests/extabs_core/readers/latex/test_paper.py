import re
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from extabs_core.errors import UnreadableError
from extabs_core.readers.assemble import assemble
from extabs_core.readers.latex import read_latex
from extabs_core.readers.latex.inline import convert_inline
from extabs_core.text.markers import readable
from support.data import real
from support.latex import draft, read

PIECES = r"""{ } [ ] $ $$ % # #1 ^ _ & ~ \\ \ * = a B 1 . \a \b \def \let \edef \newcommand \iffalse
\ifx \ifnum \else \fi \ifthenelse \csname \endcsname \expandafter \begin \end \begin{figure}
\end{figure} \begin{align} \end{align} \begin{abstract} \begin{verbatim} \verb \section \item
\textbf \cite \citet \ref \label \footnote \frac \sqrt \" \[ \] \( \) \input \gls \SI \url"""
SOUP = st.lists(st.sampled_from([*PIECES.split(), " ", "\n\n"]), max_size=40).map(" ".join)
INTERNAL = re.compile("[\ufdd0-\ufdef]")


@given(SOUP | st.text(max_size=60))
def test_any_source_is_read_or_refused_and_no_internal_mark_escapes(source):
    with suppress(UnreadableError):
        for section in draft(source).sections:
            assert not INTERNAL.search(readable(" ".join([section.title, *section.paragraphs])))


@given(st.lists(st.sampled_from(["{", "}", "$", "%", r"\textbf{", r"\cite{", "[", "a", " "])))
def test_a_broken_paragraph_spares_the_next(pieces):
    document = read(f"\\section{{A}}{''.join(pieces)}\n\n\\section{{B}}It survives.")
    assert document.sections[-1].sentences[-1].readable == "It survives."


@given(SOUP)
def test_inline_conversion_keeps_the_words_around_any_fragment(source):
    converted = readable(convert_inline(f"Before {source} after"))
    assert converted.startswith("Before")
    assert converted.endswith("after")


def test_losing_most_of_the_text_is_reported():
    words = "these are many plain words. " * 30
    assert "were read as prose" in read(r"It starts. \load{part}", part=words).warnings[0]
    assert not read(r"It starts. \input{part}", part=words).warnings


def test_real_papers_keep_their_prose_sections_and_abstract():
    for folder in real("latex").iterdir():
        paths = (path for path in folder.rglob("*") if path.is_file())
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        document = assemble(read_latex(files))
        lines = [line.readable for part in document.sections for line in part.sentences]
        assert document.title, folder.name
        assert document.abstract, folder.name
        assert len(document.sections) >= 4, folder.name
        assert not any("read as prose" in warning for warning in document.warnings), folder.name
        assert sum(bool(re.search(r"\\[a-zA-Z]{2}", line)) for line in lines) < len(lines) / 100
