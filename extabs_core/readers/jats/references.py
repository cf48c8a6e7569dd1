"""Taking citations out of JATS prose, with the brackets and commas around them."""

import re

# XML cannot hold these characters.
_START, _END = "\x02", "\x03"
_ANY = f"{_START}[^{_START}{_END}]*+{_END}"
_NUMBER = rf"{_START}[^{_END}A-Za-z]{{0,30}}[a-z]?{_END}"
_BETWEEN = r"[\s,;–—−-]{0,4}(?:and\s)?"
_LEAD = r"(?:(?:e\.g\.?|cf\.?|see|also|refs?\.?|reviewed|in|for|a|reviews?|example)[,:]?\s){0,5}"

_BRACKETED = re.compile(rf"[(\[]\s?{_LEAD}{_ANY}(?:{_BETWEEN}{_ANY})*+\s?[)\]]", re.IGNORECASE)
_NUMBERS = re.compile(rf"{_NUMBER}(?:{_BETWEEN}{_NUMBER})*+")
_GONE = "\x04"
_GAP = re.compile(rf"\s?{_GONE}(?:{_BETWEEN}{_GONE})*+(?=[\s.,;:?!)\]]|$)|{_GONE}")
_NEEDS_AN_OBJECT = re.compile(r"\b(?:in|by|of|see|from|to|with|refs?\.?|references?)\s$", re.I)
_YEAR = re.compile(rf"{_START}\(?(?:19|20)\d\d[a-z]?\)?{_END}")


def mark_citation(text: str) -> str:
    return f"{_START}{text}{_END}"


def without_citations(text: str) -> tuple[str, int]:
    """The text, and how many citations went. One that the sentence needs stays: `as in [3]`."""
    if _START not in text:
        return text, 0
    text = _NUMBERS.sub(_remove_numbers, _BRACKETED.sub(_remove, text))
    removed = text.count(_GONE)
    return _unmarked(_GAP.sub("", text)), removed


def _remove(citation: re.Match[str]) -> str:
    before = citation.string[max(0, citation.start() - 12) : citation.start()]
    return _unmarked(citation[0]) if _NEEDS_AN_OBJECT.search(before) else _GONE


def _remove_numbers(citation: re.Match[str]) -> str:
    """In `Smith 2001`, the link may cover the year alone."""
    return citation[0] if _YEAR.match(citation[0]) else _remove(citation)


def _unmarked(text: str) -> str:
    return text.replace(_START, "").replace(_END, "")
