"""The running text of JATS elements."""

import html
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from lxml import etree

from extabs_core.readers.headings import classify
from extabs_core.readers.jats.formulas import formula_text, raised
from extabs_core.readers.jats.references import mark_citation, without_citations
from extabs_core.text.markers import MISSING, Kind, span

Element: TypeAlias = Any

_BREAK = "\x1e"  # XML cannot hold this character.
_BLOCKS = {"p", "sec", "list-item", "def-item", "disp-quote", "statement", "boxed-text", "ack"}
_FORMULAS: dict[str, Kind] = {
    "inline-formula": "math",
    "math": "math",
    "tex-math": "math",
    "inline-graphic": "math",
    "disp-formula": "equation",
    "chem-struct-wrap": "equation",
}
_FLOATS: dict[str, Kind] = {
    "fig": "graph",
    "fig-group": "graph",
    "graphic": "graph",
    "table-wrap": "table",
    "table-wrap-group": "table",
    "table": "table",
    "array": "table",
}
_LEFT_OUT = {
    *("title", "label", "caption", "object-id", "sec-meta", "kwd-group", "permissions"),
    *("fn", "fn-group", "ref-list", "ack", "glossary", "supplementary-material", "media"),
    *("code", "preformat"),
}


@dataclass(frozen=True)
class Prose:
    """Renders elements, and counts what it removes or stands in for."""

    repairs: Counter[str]

    def paragraphs(self, elements: Iterable[Element]) -> list[str]:
        text = _BREAK.join(map(self._render, elements))
        text, citations = without_citations(text)
        self.repairs["citation"] += citations
        return [paragraph for paragraph in text.split(_BREAK) if paragraph.strip()]

    def line(self, element: Element | None) -> str:
        return "" if element is None else without_citations(self._content(element))[0].strip()

    def _content(self, element: Element) -> str:
        parts = (self._render(child) + (child.tail or "") for child in element)
        return (element.text or "") + "".join(parts)

    def _render(self, element: Element) -> str:
        tag = element.tag
        if tag is etree.Entity:
            return self._entity(element.text)
        if tag in _LEFT_OUT or _is_footnote_mark(element) or _is_back_matter(element):
            return ""
        if tag in _FLOATS:
            return f" {span(_FLOATS[tag])} "
        if tag in _FORMULAS:
            return self._formula(_FORMULAS[tag], element)
        return _decorate(element, self._content(element))

    def _formula(self, kind: Kind, element: Element) -> str:
        text = formula_text(element)
        self.repairs["lost formula"] += not text  # It is only a picture.
        formula = span(kind, text or f"[{kind}]")
        return f" {formula} " if kind == "equation" else formula

    def _entity(self, reference: str) -> str:
        """JATS names its characters as HTML does; any other entity stays unloaded."""
        if (character := html.unescape(reference)) != reference and len(character) <= 2:
            return character
        self.repairs["missing value"] += 1
        return MISSING


def _decorate(element: Element, text: str) -> str:
    if element.tag in _BLOCKS:
        return f"{_BREAK}{text}{_BREAK}"
    if element.tag == "xref" and element.get("ref-type") == "bibr":
        return mark_citation(text)
    if element.tag == "sup" and element.find("xref") is None:
        return raised(text)
    return f"{text} " if element.tag in ("break", "term") else text


def _is_footnote_mark(element: Element) -> bool:
    return element.tag == "xref" and element.get("ref-type") in ("fn", "table-fn", "aff")


def _is_back_matter(element: Element) -> bool:
    """Acknowledgments and funding notes may be nested in the last section."""
    is_nested = element.tag == "sec" and element.getparent().tag != "body"
    return is_nested and classify(element.findtext("title") or "") == "dropped"
