import pytest

from extabs_core.errors import UnreadableError
from extabs_core.readers.latex import read_latex
from support.latex import read, text


@pytest.mark.parametrize(
    "call",
    [
        r"\renewcommand\z{Q}\input{parts/body}",
        r"\input parts/body.tex ",
        r"\input{./Parts/Body}",
        r"\def\dir{parts}\include{\dir/body}",
        r"\subfile{parts/body}",
        r"\import{parts/}{body}",
        r"\subimport*{parts}{body.tex}",
        r"\InputIfFileExists{parts/body}{}{None.}",
    ],
)
def test_inputs_are_followed(call):
    files = {"parts/body.tex": r"It is \input{inner}.", "parts/inner.tex": "here"}
    assert text(call, **files) == "It is here."


def test_only_the_body_of_a_subfile_counts():
    part = r"\documentclass[main]{subfiles}\begin{document}Part one.\end{document}"
    main = r"\begin{document}\subfile{part} Part two.\end{document}"
    assert text(main, part=part) == "Part one. Part two."


def test_a_value_from_a_missing_file_is_a_counted_placeholder():
    document = read("We got \\input{score.txt} points.\n\n\\input{gone}\n\nIt is good.")
    assert [line.readable for line in document.sections[0].sentences] == [
        "We got [missing] points.",
        "It is good.",
    ]
    assert document.repairs["missing file"] == 2
    assert "score.txt, gone" in document.warnings[0]


@pytest.mark.parametrize("name", ["../outside", "/outside", "a/../../outside"])
def test_a_file_outside_the_folder_is_refused(name):
    with pytest.raises(UnreadableError, match="outside the paper's folder"):
        read(rf"\input{{{name}}}")


def test_a_root_in_a_subfolder_may_reach_its_parent():
    files = {"paper/main.tex": rb"\begin{document}\input{../part}", "part.tex": b"It is here."}
    assert read_latex(files).sections[0].paragraphs == ["It is here."]


def test_a_loop_of_inputs_is_refused():
    with pytest.raises(UnreadableError, match="inputs itself"):
        read(r"\input{other}", other=r"\input{main}")


def test_inputs_that_multiply_are_refused():
    files = {f"f{n}": rf"\input{{f{n + 1}}}" * 10 for n in range(12)}
    with pytest.raises(UnreadableError, match="without end"):
        read(r"\input{f0}", **files, f12="word " * 100)
