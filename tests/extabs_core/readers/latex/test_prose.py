import pytest

from support.latex import text


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"Schr\"{o}dinger, Erd\H os, Mart\'{\i}n, Gau\ss.", "Schrödinger, Erdős, Martín, Gauß."),
        (r"``A''---b, 1--2, R\&D, 5\,kg\ldots", "“A”—b, 1–2, R&D, 5 kg…"),
        (r"A\footnote{No. {x}} \textcolor{red}{b} {\small\em c}\label{x}\index{y}.", "A b c."),
        (r"\looseness=-1 A \vskip 2mm plus 1pt b\\[3pt] c\vspace*{-1em}.", "A b c."),
        (r"CO\textsubscript{2} on the 5\textsuperscript{th}.", "CO₂ on the 5th."),
        (r"Our \tool{} is \mystyle[big]{very} good.", "Our tool is very good."),
        (r"We do \begin{itemize}\item this, \item[(b)] that.\end{itemize}", "We do this, that."),
        (r"\begin{theorem}[Lee]\label{t} It holds.\end{theorem}", "It holds."),
        (r"\begin{minipage}[t]{.5\textwidth}It holds.\end{minipage}", "It holds."),
    ],
)
def test_text(source, expected):
    assert text(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"It works~\cite{a}, \citep[p.~3]{b}.", "It works."),
        (r"It works (see, e.g., \cite{a,b} and references therein) well.", "It works well."),
        (
            r"Lee et al.~\cite{a} use it, as do Kim et al.~\cite{b}.",
            "Lee et al. use it, as do Kim et al.",
        ),
        (
            r"BERT (the model; \citealp{a}) works.\cite{b} It won.",
            "BERT (the model) works. It won.",
        ),
        (r"It holds$^{\cite{a}}$, as shown in Ref.~\cite{b}.", "It holds, as shown in prior work."),
        (r"\citet{a} shows it. \cite{b} show it.", "Prior work shows it. Prior works show it."),
        (r"\citeauthor{lee} (\citeyear{lee}) use it.", "Lee et al. use it."),
    ],
)
def test_citations(source, expected):
    bibliography = r"\bibitem[{Lee et~al.(2020)Lee, Kim}]{lee} Lee and Kim."
    assert text(source, **{"main.bbl": bibliography}) == expected


LABELLED = r"""\newtheorem{thm}{Theorem}[section]\newtheorem{lem}[thm]{Lemma}
\section{A}\section{B}\label{b}\subsection{C\label{c}}
\begin{table}\caption{x}\end{table}\begin{table*}\caption{x}\label{t}\end{table*}
\begin{figure}\begin{subfigure}{1cm}\caption{x}\label{p}\end{subfigure}\caption{x}\label{f}\end{figure}
\begin{align}a\\b\nonumber\\c\label{e}\end{align}\begin{thm}\end{thm}\begin{lem}\label{l}\end{lem}
\appendix\section{D}\label{d}"""


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"Table~\ref{t} and Eq.~\eqref{e}", "Table 2 and Eq. (2)"),
        (r"\cref{b,c} or \autoref{d}", "Sections 2 and 2.1 or Appendix A"),
        (r"\Cref{l} and Figs.~\ref{f}, \ref{p}", "Lemma 2.2 and Figs. 1, 1a"),
        (r"Section~\ref{b} on page~\pageref{b}", "Section 2"),
        (r"Fig.~\ref{gone} and \cref{tab:gone}", "the figure and the table"),
        (r"step \ref{gone}", "step [missing]"),
    ],
)
def test_cross_references(source, expected):
    assert text(f"{LABELLED} See {source} now.").endswith(f"See {expected} now.")


def test_displays_and_floats_have_two_forms():
    source = (
        "We get\n\n\\[x^2=1.\\]\nIt is \\begin{figure}\\caption{Hidden.}\\end{figure} so"
        r" \begin{tabular}{l}a\end{tabular} for $$y$$ and \(z\)."
    )
    assert text(source) == "We get x² = 1. It is so for y and z."
    assert text(source, "marked") == (
        "We get [equation]. It is [graph] so [table] for [equation] and [math]."
    )


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        (r"\cubic\metre\per\hour", "m³/h"),
        (r"\square\kilo\metre\per\square\second", "km²/s²"),
        (r"\metre\second", "m s"),
        (r"m\watt", "mW"),
        (r"\kilo\gram\metre\squared", "kg m²"),
    ],
)
def test_a_unit_keeps_its_meaning(unit, expected):
    assert text(rf"It is \SI{{5}}{{{unit}}}.") == f"It is 5 {expected}."
