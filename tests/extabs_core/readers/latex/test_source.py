import pytest

from extabs_core.errors import UnreadableError
from extabs_core.readers.assemble import assemble
from extabs_core.readers.latex import read_latex
from extabs_core.readers.latex.source import MAX_CHARACTERS
from support.latex import read, text


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"See \href{http://x.test/a%20b}{our code} now.", "See our code now."),
        (r"See \url{http://x.test/~a%20b#c_d} now.", "See http://x.test/~a%20b#c_d now."),
        ("Up 5\\% today.\\\\% hidden\n", "Up 5% today."),
        ("Data% joined\n  set here.", "Dataset here."),
        ("A \\begin{comment} { $ hidden \\end{comment} B.", "A B."),
        (r"\excludecomment{old}A \begin{old} hidden \end{old} B.", "A B."),
        ("We run\n\\begin{verbatim}\n% { $\n\\end{verbatim}\nand stop.", "We run … and stop."),
        (r"\lstnewenvironment{code}{}{}Run \begin{code} $ { \end{code} it.", "Run … it."),
        (r"Type \verb|50%{$| or \lstinline[style=c]{a_b%} now.", "Type 50%{$ or a_b% now."),
        (r"\newcommand{\hs}{\mintinline{haskell}}Use \hs{f $ x} here.", "Use f $ x here."),
        ("It ends.\n\\endinput\nNotes.", "It ends."),
        (r"\begin{document}It ends.\end{document} Notes.", "It ends."),
    ],
)
def test_comments_and_verbatim_text(source, expected):
    assert text(source) == expected


@pytest.mark.parametrize(
    "fault",
    ["{", "}", "$", "$$", r"\[", r"\footnote{", r"\iffalse ", r"\begin{figure}", r"\begin{align}"],
)
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_something_unclosed_costs_at_most_its_paragraph(fault, gap):
    document = read(rf"\section{{A}} It starts. {fault} lost{gap}\section{{B}} So $x$ {{is}} here.")
    assert document.sections[0].sentences[0].readable.startswith("It starts.")
    assert document.sections[1].title == "B"
    assert document.sections[1].sentences[0] == ("So x is here.", "So [math] is here.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_encoding_and_line_ends_change_nothing(encoding):
    source = "\\section{Étude}\nSchrödinger wrote this. % not this\n\nIt holds in the café.\n"
    saved = source.replace("\n", "\r\n").encode(encoding)
    assert assemble(read_latex({"main.tex": saved})) == read(source)


def test_too_much_source_is_refused():
    with pytest.raises(UnreadableError, match="Split it"):
        read("word " * (MAX_CHARACTERS // 4))
