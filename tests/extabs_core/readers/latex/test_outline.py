import pytest

from support.latex import read

BODY = r"\section{Intro}It starts here."


def shape(document):
    return [
        (part.title, [line.readable for line in part.sentences], part.appendix)
        for part in document.sections
    ]


@pytest.mark.parametrize(
    "front",
    [
        r"\begin{document}\maketitle\begin{abstract}We sum up.\end{abstract}",
        r"\begin{abstract}We sum up.\end{abstract}\begin{document}\maketitle",
        r"\begin{document}\begin{abstract}\section*{Aims}We sum up.\end{abstract}",
        r"\begin{document}\abstract{}{We sum}{up.}\keywords{cats}",
        "\\begin{document}\\abstract\n\nWe sum up.\n\n",
        r"\abstract We sum up.\endabstract",
        r"\begin{document}\twocolumn[\begin{abstract}We sum up.\end{abstract}]",
        r"\begin{frontmatter}\author[1]{A. Lee}\begin{abstract}We sum up.\end{abstract}"
        r"\begin{keyword}cats \sep dogs\end{keyword}\end{frontmatter}",
        r"\begin{abstract}We sum up.\par\textbf{Keywords:} Cats, dogs\end{abstract}",
        r"\section*{Plain language summary}It is easy.\section*{Abstract}We sum up.",
        "\\centerline{A. Lee}\n\n\\centerline{\\bf Abstract}\n\nWe sum up.\n\n",
        "A. Lee, Oxford\n\nAbstract: We sum up.\n\n",
    ],
)
def test_the_abstract_is_found_and_is_not_body(front):
    document = read(front + BODY)
    assert [line.readable for line in document.abstract] == ["We sum up."]
    assert shape(document) == [("Intro", ["It starts here."], False)]


@pytest.mark.parametrize(
    "front",
    [
        r"\title[Short]{On Big\\ Cats\thanks{Funded.}}",
        r"\icmltitle{On Big Cats}",
        r"\begin{center}{\Large\bf On Big Cats}\end{center}",
    ],
)
def test_title(front):
    assert read(front + BODY).title == "On Big Cats"


def test_minor_titles_are_not_sentences():
    source = r"""\section{A}\subsection{Data}One is here.\paragraph{Set-up.} Two is here.

    \noindent\textbf{Results.} Three is here.

    \textbf{Net} is four.\subsection*{Acknowledgments}We thank you."""
    sentences = ["One is here.", "Two is here.", "Three is here.", "Net is four."]
    assert shape(read(source)) == [("A", sentences, False)]


@pytest.mark.parametrize(
    "template",
    [
        r"\chapter{%s}\section{Minor}",
        r"\subsection{%s}",
        "\n\n\\emph{%s.---}",
        "\n\n\\bigskip\\noindent{\\bf 1. %s}\\medskip\n",
        "\\beginsection %s\n\n",
    ],
)
def test_the_top_level_is_the_highest_in_use(template):
    source = f"{template % 'Intro'}It starts.{template % 'End'}It stops."
    assert shape(read(source)) == [("Intro", ["It starts."], False), ("End", ["It stops."], False)]


@pytest.mark.parametrize(
    "divider",
    [
        r"\appendix",
        r"\begin{appendices}",
        r"\acknowledgments We thank you.\bibliography{refs}",
        r"\begin{acks}Thanks.\end{acks}\begin{thebibliography}{9}A book.\end{thebibliography}",
    ],
)
def test_what_follows_the_body_is_an_appendix(divider):
    assert shape(read(BODY + divider + r"\section{Proofs}It holds.")) == [
        ("Intro", ["It starts here."], False),
        ("Proofs", ["It holds."], True),
    ]


def test_an_untitled_opening_is_kept_without_the_addresses_before_it():
    document = read(
        "A. Lee, Dept. of Physics, MIT.\n\nChains have $T$ near 5 K, as NASA, ESA and CERN found."
        + BODY
    )
    assert document.sections[0].sentences[0].readable.startswith("Chains have")
    assert document.repairs["name or address line"] == 1


def test_plain_tex():
    document = read(
        r"""\input harvmac \magnification=1200 \font\big=cmbx10 scaled \magstep2
        \centerline{\big Old Strings Again}\centerline{\bf ABSTRACT}\medskip We sum up.\vfill\eject
        \noindent{\bf 1. Intro}\medskip It is\footnote{*}{A note.} $$\eqalign{a&=b\cr}.\eqno(2)$$
        \bigskip\noindent{\bf 2. End}\par\item{1.} It stops.\bye Notes."""
    )
    assert (document.title, document.abstract[0].readable) == ("Old Strings Again", "We sum up.")
    assert shape(document) == [("Intro", ["It is a = b."], False), ("End", ["It stops."], False)]
