"""The characters that commands stand for. pylatexenc knows them; it loads on first use."""

import re
from functools import cache, lru_cache
from typing import Any

from extabs_core.readers.latex.stream import commands

ACCENTS = commands("' ` ^ \" ~ = . u v H c d b r k")
MATH_ACCENTS = {
    **{name: name for name in commands("hat bar tilde vec dot ddot check breve acute")},
    r"\widehat": r"\hat",
    r"\widetilde": r"\tilde",
    r"\overline": r"\bar",
    r"\overrightarrow": r"\vec",
}

# What pylatexenc lacks, or spells in a way that suits a page better than a line of text.
_PAIRS = r"""
    \{ { \} } \% % \& & \# # \_ _ \$ $ \| ‖ \textbackslash \ \textasciitilde ~ \textunderscore _
    \textasciicircum ^ \textbar | \textless < \textgreater > \slash / \hyp - \LaTeX LaTeX \TeX TeX
    \LaTeXe LaTeX2e \BibTeX BibTeX \S § \P ¶ \pounds £ \euro € \degree ° \arcdeg ° \arcmin ′
    \arcsec ″ \celsius °C \micron μm \sun ☉ \earth ⊕ \lbrace { \rbrace } \lbrack [ \rbrack ]
    \lvert | \rvert | \vert | \mid | \lVert ‖ \rVert ‖ \Vert ‖ \ne ≠ \neq ≠ \le ≤ \ge ≥ \la ≲
    \ga ≳ \to → \gets ← \iff ⇔ \implies ⇒ \land ∧ \lor ∨ \neg ¬ \lnot ¬ \colon : \coloneqq ≔
    \epsilon ε \phi φ \prime ′ \ast * \setminus ∖ \backslash ∖ \dots … \dotsc … \dotsb … \cdots …
    \bot ⊥ \top ⊤ \bmod mod \checkmark ✓ \dag † \llbracket ⟦ \rrbracket ⟧ \sim ∼ \cdot ·
    \copyright © \varGamma Γ \varDelta Δ \varOmega Ω \varPhi Φ \varSigma Σ \varLambda Λ
    \eg e.g. \ie i.e. \etc etc. \cf cf. \vs vs. \wrt w.r.t. \lq ‘ \rq ’ \enDash – \emdash —
"""
_SPACES = commands(r", ; : > \ cr quad qquad space enspace enskip thinspace nobreakspace")
_OWN: dict[str, str] = {
    **dict(re.findall(r"(\S+) (\S+)", _PAIRS)),
    **dict.fromkeys([*_SPACES, "\\ ", "\\\n", "\\\t"], " "),
    **dict.fromkeys([r"\!", r"\/", r"\-", r"\@"], ""),
    r"\etal": "et al.",
}


def symbol(command: str) -> str | None:
    """The text of a command that takes no argument, such as `\\alpha`; None if it is not one."""
    if command in _OWN:
        return _OWN[command]
    text = getattr(_converter().latex_context.get_macro_spec(command[1:]), "simplify_repl", None)
    return str(text) if isinstance(text, str) and len(text) == 1 else None


@lru_cache(maxsize=4096)
def accented(accent: str, letter: str) -> str:
    """`letter` under `accent`: `\\"` and `o` give `ö`."""
    if not letter.isalpha():
        return letter or accent[1:].strip("uvHcdbrk")
    return str(_converter().latex_to_text(f"{accent}{{{letter}}}"))


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
