"""What a .tex file's name and text say of it: a paper, a part of one, or a document beside it."""

import re
from enum import IntEnum
from pathlib import PurePosixPath

from extabs_core.readers.latex.source import COMMENT

MAIN_NAMES = ("main", "ms", "manuscript", "root")

_ROOT = re.compile(r"\\document(?:class|style)\s*[\[{]|\\begin\s*\{document\}|\\bye\b")
_SIDE_WORD = re.compile(
    r"supp(?:l?(?:mat\w*|info\w*)?|lement(?:s|a[lr]\w*)?)|appendi(?:x|ces)|rebuttal"
)
# These may also be a paper's subject, as in land_cover.tex.
_DOUBTFUL_WORD = re.compile(
    r"si|sm|response|reply|referee|cover(?:letter)?|template|slides|poster|backup|old|diff|copy"
)
_FILLER_WORD = re.compile(r"letter|to|re(?:view|fere)\w+|authors?|editors?|paper|final|[rv]")
_IN_TITLE = r"\\[a-z]*title\{[^{}]{0,60}"
_SUPPLEMENT = r"Supplement(?:al|ary)?(?:[:}]| to\b| for\b)"
_TEMPLATE = r"Template(?:\}| for\b)"
_SIDE_CONTENT = re.compile(
    r"\\documentclass\s*(?:\[[^][]*\])?\s*\{(?:standalone|subfiles|beamer|letter)\}"
    rf"|\\[a-z]*title\{{(?:[^{{}}]{{0,60}}[:\\-] *)?(?:{_SUPPLEMENT}|{_TEMPLATE})"
    rf"|{_IN_TITLE}(?:Supp(?:lementa(?:l|ry)|orting) (?:Material|Information|Figure|Table|Note)"
    r"|Formatting Instr|Instructions for (?:\S+ ){0,3}(?:Auth|Proceed|Submi)|Author Guidelines"
    r"|(?:Response|Reply) to (?:the )?(?:Review|Refere|Editor)|Cover [Ll]etter)"
)
# As in "Iron as a Dietary Supplement".
_UNLIKELY_CONTENT = re.compile(rf"{_IN_TITLE}(?:{_SUPPLEMENT}|{_TEMPLATE})")


class Standing(IntEnum):
    PAPER = 0
    DOUBTFUL = 1
    UNLIKELY = 2
    SIDE = 3


def without_comments(text: str) -> str:
    return COMMENT.sub(r"\1", text)


def declares_document(text: str) -> bool:
    return _ROOT.search(without_comments(text)) is not None


def standing(path: str, text: str = "") -> Standing:
    """Whether a root is a paper, or a supplement, a letter or an old copy."""
    if _SIDE_CONTENT.search(text):
        return Standing.SIDE
    of_title = Standing.UNLIKELY if _UNLIKELY_CONTENT.search(text) else Standing.PAPER
    return max([of_title, *map(_standing_of_name, PurePosixPath(path).parts)])


def _standing_of_name(name: str) -> Standing:
    words = re.findall("[a-z]+", PurePosixPath(name).stem.lower())
    others = [w for w in words if not (_SIDE_WORD.fullmatch(w) or _DOUBTFUL_WORD.fullmatch(w))]
    if others == words:
        return Standing.PAPER
    if all(word in MAIN_NAMES or _FILLER_WORD.fullmatch(word) for word in others):
        return Standing.SIDE
    return Standing.UNLIKELY if any(map(_SIDE_WORD.fullmatch, words)) else Standing.DOUBTFUL
