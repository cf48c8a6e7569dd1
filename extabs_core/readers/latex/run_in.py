"""Run-in titles: a few bold or italic words that open a paragraph and stand apart from it."""

import re

from extabs_core.readers.latex.stream import PAR

LONGEST_IN_TOKENS = 60
GAP = re.compile(r"[ }]*(?P<stop>[.:]? ?-{2,3}|[.:—])?(?:[ }~]|\\[ ,]|\\quad|\\hspace\{[^{}]*\})*")
"""What stands between a title and its paragraph."""

_PARAGRAPH_END = (PAR, r"\section", r"\end{")
_LINE_END = ("\\\\", r"\newline", r"\begin", r"\medskip", r"\smallskip", r"\vskip", r"\vspace")


def is_title(words: str, upcoming: str, *, is_bold: bool) -> bool:
    """Whether `words` are a title, given the source that follows them."""
    count = len(words.split())
    gap = GAP.match(upcoming)
    rest = upcoming[gap.end() :] if gap else upcoming
    if not 0 < count <= (12 if is_bold else 6) or rest[:1].islower() or rest[:1] in (",", ")", "-"):
        return False
    if not rest or rest.startswith(_PARAGRAPH_END):
        return not words.endswith(".") or count < 3 or words[0].isdigit()
    if words[-1] in ".:—–?" or (gap and gap["stop"]):
        return True
    return is_bold and (rest[0].isupper() or rest.startswith(_LINE_END))
