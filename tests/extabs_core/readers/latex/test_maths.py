import pytest

from extabs_core.readers.latex.maths import maths_text
from extabs_core.readers.latex.stream import split


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\alpha\leq0.05", "α ≤ 0.05"),
        (r"3\times10^{-5}", "3 × 10⁻⁵"),
        (r"x_i^2+y_{12}-z^{n+1}", "x_i² + y₁₂ - z^(n+1)"),
        (r"a=-b", "a = -b"),
        (r"\frac{a+b}{2c}", "(a + b)/2c"),
        (r"2\frac{1}{2}", "2 1/2"),
        (r"2\frac12\text{ h}", "2 1/2 h"),
        (r"2\frac{3x}{y}", "2(3x/y)"),
        (r"a/\frac{b}{c}", "a/(b/c)"),
        (r"{a+b \over c}", "(a + b)/c"),
        (r"{a \over b+c}d", "(a/(b + c))d"),
        (r"x\left(a+b \over c\right)+1", "x((a + b)/c) + 1"),
        (r"\left[a\right] \over \left(b\right)c", "([a])/((b)c)"),
        (r"2{1\over2}", "2 1/2"),
        (r"\frac12\sum_i x", "(1/2)∑_i x"),
        (r"\mathcal{O}\left(n\log n\right)", "O(n log n)"),
        (r"\sqrt{n+1}\in\mathbb R^d", "√(n + 1) ∈ ℝ^d"),
        (r"\hat\theta\not\in\{1,2\}", "θ̂ ∉ {1, 2}"),
        (r"30^\circ\text{ if }f'(x)", "30° if f′(x)"),
        (r"1{,}000", "1,000"),
        (r"\begin{array}{cc}a&b\\[2pt]c&d\end{array}\label{x}", "a b c d"),
        ("{" * 5000 + "x" + "}" * 5000, "…"),
    ],
    ids=lambda value: value[:20],
)
def test_maths_reads_on_one_line(source, expected):
    assert maths_text(split(source)) == expected
