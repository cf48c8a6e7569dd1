"""Splitting scientific prose into sentences, by rules that look a bounded way to each side."""

import re
from collections.abc import Iterator

from extabs_core.text.markers import CLOSE, OPEN, SPAN


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NEVER_LAST = _words("e.g eg i.e ie cf c.f vs v.s viz a.k.a aka w.r.t wrt s.t dr prof mr mrs")
_SELDOM_LAST = _words(
    """al fig figs eq eqs eqn eqns ref refs sect secs thm prop lem cor defn alg algo appx suppl
    supp approx ca resp incl excl esp st mt jr inc ltd co corp dept univ inst natl proc phys rev
    lett sp spp subsp ssp cv ed eds ibid"""
)
_BEFORE_A_LABEL = _words(
    """no nos sec tab tabs tbl app def ch chap vol pp p ex exp var ver rem art avg est
    jan feb mar apr jun jul aug sep sept oct nov dec"""
)
_OPENERS = _words(
    """a additionally after all also although an as at because both but by consequently
    each figure finally first for from further furthermore given hence here however if in indeed
    instead it its let many moreover most next note now on one our overall second similarly since
    so some specifically such suppose table that the their then there therefore these they this
    those thus to unlike using we what when whereas while with yet"""
)
_CASELESS_OPENERS = _words("finally furthermore here however it moreover our the these this we")
_BEFORE_A_NAME = _words("and by of to with from for see thank thanks in as after dr prof")
_LETTERED = _words("appendix section table figure fig theorem lemma assumption case panel group")

ENDS_SENTENCE = re.compile(r"[.!?][\"'”’)\]]*$")

_REACH = 40
_BRACKET_REACH = 150
_CITED = r"(?<=[a-z)]{2}\.)(?:\d{1,3}(?:[,–-]\d{1,3}){0,9}|\[[\d,– -]{1,40}\])"
_STOP = re.compile(rf"""[.!?。](?:{_CITED}|["'”’)\]{CLOSE}]{{0,4}})(?=\s)""")
_NEXT = re.compile(r"""\s+(["'“‘(\[]*)(\S{1,40})""")
_LABEL = re.compile(rf"[\d{OPEN}]|(?:[A-Za-z]|[IVX]+|[ivx]+)(?![A-Za-z])")
_CAPITAL = re.compile("[A-Z]")
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.-?)+[a-z]")
_ENUMERATOR = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[ivx]+)")


def split_sentences(text: str) -> list[str]:
    """The sentences of one paragraph. Only the white space between them is lost."""
    return list(iter_sentences(text))


def iter_sentences(text: str) -> Iterator[str]:
    """As `split_sentences`, for a caller that may stop early."""
    start = 0
    masked = SPAN.sub(_mask, text) if OPEN in text else text
    caseless = is_caseless(masked)
    for stop in _STOP.finditer(masked):
        if _ends_sentence(masked, start, stop, caseless):
            yield text[start : stop.end()].strip()
            start = stop.end()
    if last := text[start:].strip():
        yield last


def is_caseless(text: str) -> bool:
    """Whether `text` was lower-cased, as in the arXiv corpus, where a stray capital may be left."""
    return text.islower() or (" . " in text and text.count(" . ") > 2 * len(_CAPITAL.findall(text)))


def _mask(span: re.Match[str]) -> str:
    """Hide a span's text, but for the full stop that may close a displayed equation."""
    stop = "." if span[1] == "equation" and span[2].rstrip().endswith(".") else "_"
    return f"{OPEN}{'_' * (len(span[0]) - 3)}{stop}{CLOSE}"


def _ends_sentence(text: str, start: int, stop: re.Match[str], caseless: bool) -> bool:
    following = _NEXT.match(text, stop.end())
    if following is None or _in_brackets(text, stop.end()):
        return False
    bracket, word = following.groups()
    if not _may_open(word, caseless):
        return False
    if stop[0][0] != ".":
        return not caseless or word in _OPENERS
    before = text[max(start, stop.start() - _REACH) : stop.start()].split()
    if not before or (len(before) == 1 and _ENUMERATOR.fullmatch(before[0].lower())):
        return False
    return not _is_abbreviated(before, bracket, word, caseless)


def _in_brackets(text: str, position: int) -> bool:
    behind = text[max(0, position - _BRACKET_REACH) : position]
    if behind.rfind("(") <= behind.rfind(")"):
        return False
    return ")" in text[position : position + _BRACKET_REACH].partition("(")[0]


def _may_open(word: str, caseless: bool) -> bool:
    """Besides capitals, sentences open with `mRNA`, `p53`, `α`, a number or a formula."""
    if word[0] in ",;:.!?)]}=&%":
        return False
    return caseless or not (word[0].isascii() and word[0].islower() and _is_plain(word))


def _is_plain(word: str) -> bool:
    return word.islower() and not any(map(str.isdigit, word))


def _is_abbreviated(before: list[str], bracket: str, word: str, caseless: bool) -> bool:
    """Whether the full stop after the words `before` belongs to the last of them."""
    last = re.split(r"[(\[\"“‘/,;~—]", before[-1])[-1]
    name = last.lower()
    if name in _NEVER_LAST:
        return True
    if name in _BEFORE_A_LABEL and (bracket or _LABEL.match(word)) and not _opens(word, caseless):
        return True
    if name == "etc":
        return bool(bracket) or not (word[0].isupper() or word in _OPENERS)
    if name in _SELDOM_LAST or _DOTTED.fullmatch(name):
        return bool(bracket) or not _opens(word, caseless)
    if len(last) == 1 and last.isalpha():
        return _is_initial(before, word, caseless) and not _opens(word, caseless)
    return False


def _opens(word: str, caseless: bool) -> bool:
    """Whether `word` is one that opens sentences, and is no name or label."""
    if caseless:
        return word in _CASELESS_OPENERS
    return word[0].isupper() and word.rstrip(",").lower() in _OPENERS


def _is_initial(before: list[str], word: str, caseless: bool) -> bool:
    """Tell `by J. Smith` and `E. coli` from `the matrix A. Rows are`."""
    if caseless:
        return word not in _OPENERS
    if before[-1][-1].islower():
        return False
    if len(before) == 1 or len(before[-1]) > 1 or word[1:2] == ".":
        return True
    previous = before[-2]
    if previous.lower().strip("(.") in _LETTERED:
        return False
    return previous.istitle() or previous[-1] in ",;:&" or previous in _BEFORE_A_NAME
