"""Taking citations out of JATS prose, with the brackets and commas around them."""

import re

from extabs_core.text.citations import TAKES_OBJECT

# XML cannot hold these characters.
_START, _END, _GONE = "\x02", "\x03", "\x04"
_ANY = f"{_START}[^{_START}{_END}]*+{_END}"
_NUMBER = rf"(?!{_START}\(?(?:19|20)\d\d){_START}[^{_END}A-Za-z]{{0,30}}[a-z]?{_END}"
_BETWEEN = r"[\s,;–—−-]{0,12}+(?:and\s)?"
_LEAD = r"(?:(?:e\.g\.?|cf\.?|see|also|refs?\.?|reviewed|in|for|a|reviews?|example)[,:]?\s?){0,5}"

_CITATION = re.compile(
    rf"[(\[]\s?{_LEAD}{_ANY}(?:{_BETWEEN}{_ANY})*+\s?[)\]]|{_NUMBER}(?:{_BETWEEN}{_NUMBER})*+"
)
_GAP = re.compile(rf"\s{{0,12}}{_GONE}(?:{_BETWEEN}{_GONE})*+(?=[\s.,;:?!)\]]|$)|{_GONE}")
_WANTS_AN_OBJECT = re.compile(
    rf"\b(?:{TAKES_OBJECT}|also|refs?\.?|references?|e\.g\.,?|cf\.)\s*$", re.IGNORECASE
)
_SENTENCE_START = re.compile(r"(?:^|(?<!\bal)[.?!]\s|\x1e)\s*$")
_VERB = re.compile(r"\s+[a-z]")


def mark_citation(text: str) -> str:
    return f"{_START}{text}{_END}"


def without_citations(text: str) -> tuple[str, int]:
    """The text, and how many citations went. One that its sentence needs stays: `as in [3]`."""
    text = _CITATION.sub(lambda found: found[0] if _is_needed(found) else _GONE, text)
    return _GAP.sub("", text).replace(_START, "").replace(_END, ""), text.count(_GONE)


def _is_needed(citation: re.Match[str]) -> bool:
    text = citation.string
    before = text[max(0, citation.start() - 20) : citation.start()]
    is_subject = _SENTENCE_START.search(before) and _VERB.match(text, citation.end())
    return bool(is_subject or _WANTS_AN_OBJECT.search(before))
