"""What a .tex file's name and text say of it: a paper, a part of one, or a document beside it."""

import re
from enum import IntEnum
from pathlib import PurePosixPath

from extabs_core.readers.latex.source import COMMENT

MAIN_NAMES = ("main", "ms", "manuscript", "root")

_ROOT = re.compile(r"\\document(?:class|style)\s*[\[{]|\\begin\s*\{document\}|\\bye\b")
_SIDE_WORD = re.compile(r"supp(?:l|lement|lementa[lr]\w*|l?mat\w*)?|appendi\w+|rebuttal")
# These may also be a paper's subject, as in land_cover.tex.
_DOUBTFUL_WORD = re.compile(
    r"si|sm|response|reply|referee|cover(?:letter)?|template|slides|poster|backup|old|diff|copy"
)
_FILLER_WORD = re.compile(r"letter|to|re(?:view|fere)\w+|authors?|paper|final|[rv]")
_SIDE_CONTENT = re.compile(
    r"\\documentclass\s*(?:\[[^][]*\])?\s*\{(?:standalone|subfiles|beamer|letter)\}"
    r"|\\[a-z]*title\{[^{}]{0,60}(?:Supplement(?:al|ary)?(?:[:}]| (?:Mat|Inf|to\b|for\b))"
    r"|Supporting Inf|Formatting Instr|Instructions for (?:\S+ ){0,3}(?:Auth|Proceed|Submi)"
    r"|Author Guidelines|Response to (?:the )?Re(?:view|fere)|Template(?:\}| for\b))"
)


class Standing(IntEnum):
    PAPER = 0
    DOUBTFUL = 1
    SIDE = 2


def without_comments(text: str) -> str:
    return COMMENT.sub(r"\1", text)


def declares_document(text: str) -> bool:
    return _ROOT.search(without_comments(text)) is not None


def standing(path: str, text: str = "") -> Standing:
    """Whether a root is a paper, or a supplement, a letter or an old copy."""
    if _SIDE_CONTENT.search(text):
        return Standing.SIDE
    return max(map(_standing_of_name, PurePosixPath(path).parts), default=Standing.PAPER)


def _standing_of_name(name: str) -> Standing:
    words = re.findall("[a-z]+", PurePosixPath(name).stem.lower())
    if any(map(_SIDE_WORD.fullmatch, words)):
        return Standing.SIDE
    others = [word for word in words if not _DOUBTFUL_WORD.fullmatch(word)]
    if others == words:
        return Standing.PAPER
    says_no_more = all(word in MAIN_NAMES or _FILLER_WORD.fullmatch(word) for word in others)
    return Standing.SIDE if says_no_more else Standing.DOUBTFUL
