import subprocess
import sys

import pytest

from extabs_core.readers.latex.inline import convert_inline
from extabs_core.text.markers import marked, readable

CONVERTED = [
    (r"$\textbf{FlowRL}$ gains 5% here.", "FlowRL gains 5% here.", None),
    (r"If $\alpha\le0.05$, \(x^2\) holds.", "If α ≤ 0.05, x² holds.", "If [math], [math] holds."),
    (r"So $$a=b$$ and \[c\] hold.", "So a = b and c hold.", "So [equation] and [equation] hold."),
    (r"A \textbf{very \emph{big}} {\it gain} of 5\%.", "A very big gain of 5%.", None),
    (r"See \url{http://x.test/a%20b_c}.", "See http://x.test/a%20b_c.", None),
    (r"See \href{http://x.test}{our code}.", "See our code.", None),
    (r"It works~\citep[p. 3]{a,b}. \citet{c} agreed.", "It works. Prior work agreed.", None),
    (r"Schr\"odinger and Erd\H{o}s", "Schrödinger and Erdős", None),
    (r"It costs \$5 for $n$ runs.", "It costs $5 for n runs.", "It costs $5 for [math] runs."),
    (r"A 5.8$\times$ gain, $15\\%$.", "A 5.8× gain, 15%.", "A 5.8[math] gain, [math]."),
]


@pytest.mark.parametrize(("text", "expected", "with_markers"), CONVERTED)
def test_markup_becomes_text_and_spans(text, expected, with_markers):
    converted = convert_inline(text)
    assert readable(converted) == expected
    assert marked(converted) == (with_markers or expected)
    assert convert_inline(expected) == expected


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 and $10.",
        "Between $5-$10, or US$3/US$4.",
        "From 5$ to 10$ a day.",
        "Set $HOME and $PATH first.",
        "R&D took 5% of #3 in my_file {sic} for $2.",
        r"Open C:\Users\alpha\beta.txt or \\server\pi\mu or data\alpha\x.csv now.",
        r"Lines end in \n, says \ourmethod.",
    ],
)
def test_the_writers_own_characters_stay(text):
    assert convert_inline(text) == text


def test_plain_text_loads_no_converter():
    code = (
        "import sys; from extabs_core.readers.latex.inline import convert_inline;"
        "convert_inline('Plain, at $5.'); sys.exit('pylatexenc' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
