"""The readable form of a JATS formula, given as MathML, TeX or styled text."""

import html
import re
from typing import Any

from lxml import etree

from extabs_core.readers.latex.inline import convert_inline
from extabs_core.text.markers import readable
from extabs_core.text.superscripts import SUPERSCRIPTS

_RAISED = SUPERSCRIPTS | {"=": "⁼", "(": "⁽", ")": "⁾", " ": " "}
_AS_THEY_STAND = re.compile(r"st|nd|rd|th|o|TM|\W*")
_RELATIONS = frozenset("=<>≤≥≠≈≡∼∝∈∉⊂⊆→")
_ACCENTS = dict(zip("^ˆ~˜¯‾→˙", "\u0302\u0302\u0303\u0303\u0304\u0304\u20d7\u0307", strict=True))
_SILENT = ("label", "annotation", "annotation-xml", "mphantom", "object-id", "alt-text")
_TEX_WRAPPING = re.compile(r"^(?:\$\$?|\\[\[(])|(?:\$\$?|\\[\])])$")


def formula_text(formula: Any) -> str:
    """Empty where the formula is only a picture."""
    mathml, tex = (next(formula.iter(tag), None) for tag in ("math", "tex-math"))
    if mathml is None and tex is not None:
        return _from_tex(tex.text or "")
    return " ".join(_linear(formula if mathml is None else mathml).split())


def raised(text: str) -> str:
    """A superscript, kept apart from its base: 10³ is not 103."""
    if set(text) <= _RAISED.keys():
        return "".join(_RAISED[character] for character in text)
    return text if _AS_THEY_STAND.fullmatch(text) else f"^{_grouped(text)}"


def _from_tex(source: str) -> str:
    # PubMed Central wraps each formula in a whole LaTeX document.
    body = source.rpartition(r"\begin{document}")[2].partition(r"\end{document}")[0]
    return readable(convert_inline(rf"\({_TEX_WRAPPING.sub('', body.strip())}\)"))


def _linear(node: Any) -> str:
    if node.tag is etree.Entity:
        return html.unescape(str(node.text))
    if node.tag in _SILENT:
        return ""
    parts = [_linear(child) + _unless_blank(child.tail) for child in node]
    return _compose(node, _unless_blank(node.text), parts)


def _compose(node: Any, text: str, parts: list[str]) -> str:
    whole = text + "".join(parts)
    match node.tag, parts:
        case "msub" | "munder", [base, below]:
            return f"{base}_{_grouped(below)}"
        case "msup", [base, above]:
            return base + raised(above)
        case "msubsup" | "munderover", [base, below, above]:
            return f"{base}_{_grouped(below)}{raised(above)}"
        case "mover", [base, above]:
            return base + (_ACCENTS.get(above.strip()) or raised(above))
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "mroot", [base, degree]:
            return f"{raised(degree)}√{_grouped(base)}"
        case "mfenced", _:
            inner = node.get("separators", ",")[:1].join(parts)
            return f"{node.get('open', '(')}{inner}{node.get('close', ')')}"
    return _wrap(node.tag, whole)


def _wrap(tag: str, text: str) -> str:
    if tag == "msqrt":
        return f"√{_grouped(text)}"
    if tag == "sup":
        return raised(text)
    return f" {text} " if tag in ("mtd", "mspace") or text in _RELATIONS else text


def _grouped(text: str) -> str:
    text = text.strip()
    return text if text.isalnum() or len(text) < 2 else f"({text})"


def _unless_blank(text: str | None) -> str:
    return text if text and not text.isspace() else ""
