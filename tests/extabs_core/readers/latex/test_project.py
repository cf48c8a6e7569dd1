import pytest

from extabs_core.errors import UnreadableError
from extabs_core.readers.latex import read_latex
from extabs_core.readers.latex.roots import declares_document


def paper(title, body, kind="article"):
    return (
        rf"\documentclass{{{kind}}}\title{{{title}}}\begin{{document}}{body}\end{{document}}"
    ).encode()


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("supplement.tex", paper("More", "It is long. " * 500)),
        ("rebuttal/a.tex", paper("Thanks", "It is long. " * 500)),
        ("plot.tex", paper("Plot", "It is long. " * 500, "standalone")),
        ("venue.tex", paper("Formatting Instructions", "It is long. " * 500)),
        ("main.tex", paper("Stub", "It is short.")),
        ("z.tex", b"% \\documentclass{article}\n" + b"It is long. " * 500),
    ],
)
def test_the_paper_is_chosen_among_several_roots(name, other):
    files = {name: other, "v2.tex": paper("Real", r"\input{part}"), "part.tex": b"It is so. " * 99}
    assert read_latex(files).title == "Real"


def test_a_close_choice_is_reported():
    files = {"a.tex": paper("A", "It is so. " * 11), "b.tex": paper("B", "It is so. " * 10)}
    assert "b.tex could also be the paper" in read_latex(files).warnings[0]
    assert not read_latex(files, "b.tex").warnings


@pytest.mark.parametrize(("files", "root"), [({}, None), ({"a.tex": b"A"}, "b.tex")])
def test_no_root_is_refused(files, root):
    with pytest.raises(UnreadableError, match="main file"):
        read_latex(files, root)


def test_only_a_root_declares_a_document():
    assert declares_document(paper("A", "B").decode())
    assert declares_document("\\documentstyle[12pt]{article}")
    assert not declares_document("% \\documentclass{article}\n\\section{A}")
