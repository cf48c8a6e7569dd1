import pytest

from extabs_core.errors import UnreadableError
from support.latex import read, text

ONEDOT = r"""\def\onedot{\futurelet\@let@token\@onedot}
\def\@onedot{\ifx\@let@token.\else.\null\fi\xspace}\def\etc{etc\onedot}"""


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\newcommand{\sys}{Foo}\sys{} wins.", "Foo wins."),
        (r"\newcommand\sys{Foo\xspace}\sys wins, says \sys.", "Foo wins, says Foo."),
        (r"\newcommand{\p}[2][big]{#1 #2}A \p{cat} and \p[red]{dog}.", "A big cat and red dog."),
        (r"\def\pair(#1,#2){#2 and #1}See \pair(cats,dogs).", "See dogs and cats."),
        (r"\def\a{one}\let\b=\a\def\a{two}\b{} \a.", "one two."),
        (r"\let\old\alpha\def\alpha{\old_1}So $\alpha$.", "So α₁."),
        (r"\def\a{x}\edef\b{\a}\def\a{\b y}\a.", "xy."),
        (r"\def\make#1{\def\say##1{#1 ##1}}\make{Hi}\say{you}.", "Hi you."),
        (r"\expandafter\def\csname n1\endcsname{Net}\csname n1\endcsname{} won.", "Net won."),
        (r"\def\a{A}\providecommand{\a}{B}\a{} won.", "A won."),
        (
            r"\NewDocumentCommand\n{s O{a} m}{\IfBooleanT{#1}{big }#2#3}\n*{b} \n[c]{d}.",
            "big ab cd.",
        ),
        (r"\newenvironment{q}[1]{#1 said: }{ Done.}\begin{q}{Al}go.\end{q}", "Al said: go. Done."),
        (r"\NewEnviron{note}{}A \begin{note}hidden\end{note} B.", "A B."),
        (r"\DeclareMathOperator*{\tr}{tr}So $\tr A=1$.", "So tr A = 1."),
        (r"\def\({\left(}\def\){\right)}So $\(a\)$.", "So (a)."),
        (ONEDOT + r"Cats \etc are in, dogs \etc.", "Cats etc. are in, dogs etc."),
        (r"At \SI{3}{\km\per\second}, \qtyrange{1}{2}{\percent}.", "At 3 km/s, 1 to 2%."),
    ],
)
def test_macros(source, expected):
    assert text(source) == expected


@pytest.mark.parametrize(
    "source",
    [
        r"A \iffalse \figref{x} B \fi C",
        r"A \iffalse \ifx a b \else B \fi $a\iff b$ \else C\fi",
        r"\newif\iflong A \iflong B \else C\fi",
        r"\newif\iflong\longtrue A \iflong C\else B\fi",
        r"\let\ifdraft\iftrue A \unless\ifdraft B\else C\fi",
        r"\def\v{2}A \ifnum\v>1 C\else B\fi",
        r"A \ifx\nothing\undefined C\else B\fi",
        r"\def\v{}A \ifdefined\v C\fi",
        r"\newtoggle{t}\toggletrue{t}A \iftoggle{t}{C}{B}",
        r"\newboolean{b}\setboolean{b}{true}A \ifthenelse{\not\boolean{b}}{B}{C}",
        r"\def\v{long}A \ifthenelse{\equal{\v}{x}\or\equal{\v}{long}}{C}{B}",
        r"A \IfFileExists{none}{B}{C}",
    ],
)
def test_conditionals(source):
    assert text(source) == "A C"


def test_a_macro_may_open_an_environment():
    source = r"\def\be{\begin{equation}}\def\ee{\end{equation}}So \be x=1 \ee holds. It goes on."
    assert text(source, "marked") == "So [equation] holds. It goes on."


def test_an_acronym_is_spelt_out_once():
    source = r"\newacronym{llm}{LLM}{language model}\Glspl{llm} help. One \gls{llm} and \ac{GPU}."
    assert text(source) == "Language models (LLMs) help. One LLM and GPU."


def test_restyled_headings_are_still_headings():
    document = read(r"\renewcommand{\section}[1]{{\Large #1}}\section{Intro}It works.")
    assert document.sections[0].title == "Intro"


def test_a_style_file_gives_its_shorthands_and_nothing_else():
    style = r"Noise \newcommand{\sys}{Foo}\def\textsf#1{\@loop\textsf}\input{/etc/x}\def\cut"
    assert text(r"\usepackage{mine}\textsf{\sys} wins.", **{"mine.sty": style}) == "Foo wins."


@pytest.mark.parametrize(
    "bomb", [r"\def\a{\a\a}\a", r"\def\a{\a}\a", r"\def\a#1{\a{#1#1}}\a x", r"\def\a{\a}\input{\a}"]
)
def test_endless_expansion_is_refused(bomb):
    with pytest.raises(UnreadableError, match="macro that calls itself"):
        read(bomb)
