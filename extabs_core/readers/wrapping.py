"""Join wrapped lines: `imple-` + `ment` is one word, but `data-` + `driven` keeps its hyphen."""

import re
from collections import Counter
from functools import cached_property

_BREAK = re.compile(r"(?<![\w-])([\w-]*\w)[-‐]\n(\w+)(?=(-?))")
_WORD = re.compile(r"\w+")
_COMPOUND = re.compile(r"\b(\w++)(?=-(\w+))")
_TIGHT_END = re.compile(r"(?<=\S[-–—/])\n|\xad\n")

_ALWAYS_FIRST = re.compile("self|well|cross|high|low|long|short|fine|half|two|three|zero|real|ill")
_ALWAYS_LAST = re.compile(
    "based|driven|specific|level|scale|free|aware|like|known|term|order|dimensional|related|"
    "dependent|independent|oriented|grained|tuned|tuning|world|quality|range|shot|up|off"
)
_ENDING = re.compile("er|est|ly|ness|ity|ize[sd]?|light(?:s|ed|ing)?|ing|ed")
_PREFIX = re.compile(
    "un|re|con|pro|pre|for|per|sub|over|under|inter|with|out|dis|mis|any|some|there|more|trans|"
    "hyper|super|counter|micro|macro|multi|auto|back|further|never|where"
)


class Unwrapper:
    """Decides each line-end hyphen by how the rest of the document spells the word."""

    def __init__(self, document: str) -> None:
        self._document = document

    def unwrap(self, paragraph: str) -> str:
        """`paragraph`, whose lines have no spaces at their ends, as one line."""
        if "-\n" in paragraph or "‐\n" in paragraph:
            paragraph = _BREAK.sub(self._rejoin, paragraph)
        return _TIGHT_END.sub("", paragraph).replace("\n", " ")

    @cached_property
    def _spellings(self) -> Counter[str]:
        unbroken = _BREAK.sub(" ", self._document).lower()
        return Counter([*_WORD.findall(unbroken), *map("-".join, _COMPOUND.findall(unbroken))])

    def _rejoin(self, broken: re.Match[str]) -> str:
        before, tail = broken[1], broken[2]
        head = before.rpartition("-")[2]
        closed = self._count(head + tail)
        hyphenated = self._count(f"{head}-{tail}")
        if closed or hyphenated:
            return before + ("" if closed > hyphenated else "-") + tail
        if tail in ("and", "or") and not broken[3]:
            return f"{before}- {tail}"  # pre- and post-training
        is_chain = (head != before or bool(broken[3])) and min(len(head), len(tail)) <= 3
        return before + ("-" if self._is_compound(head, tail, is_chain) else "") + tail

    def _count(self, word: str) -> int:
        singular = word.lower().removesuffix("s")
        return self._spellings[singular] + self._spellings[f"{singular}s"]

    def _is_compound(self, head: str, tail: str, is_chain: bool) -> bool:
        """A guess, for a word that the document has only here."""
        if not (head + tail).isalpha() or len(head) == 1 or head[-1].isupper() != tail[0].isupper():
            return True
        head, tail = head.lower(), tail.lower()
        if _ENDING.fullmatch(tail) or _PREFIX.fullmatch(head):
            return False
        if _ALWAYS_FIRST.fullmatch(head) or _ALWAYS_LAST.fullmatch(tail):
            return True
        if is_chain and {head, tail} & {"of", "the", "to", "by", "and"}:
            return True  # state-of-the-art
        is_head_a_word = len(head) > 2 and (self._count(head) > 0 or min(len(head), len(tail)) > 5)
        return is_head_a_word and len(tail) > 2 and self._count(tail) > 0
