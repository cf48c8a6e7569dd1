"""What a passage that is not a heading holds, judged by its words and its shape."""

import re
from typing import Literal

from extabs_core.readers.outline import CAPTION
from extabs_core.readers.pdf.passages import (
    BULLET,
    BodyStyle,
    Passage,
    has_equation_number,
    is_tabular,
    same_size,
    word_share,
)
from extabs_core.text.sentences import ENDS_SENTENCE

Kind = Literal["prose", "equation", "caption", "label"]
"""A label is any other text: a table's cells, a figure's words, code, an author's name."""

_RELATION = re.compile("[=≤≥≈∝∈∑∫≡→<>]")
_PSEUDOCODE = re.compile(r"\d\d?: |(?:Input|Output|Require|Ensure|Data|Result) ?:")
_TYPEWRITER = re.compile(r"(?i)mono|monl|courier|consol|cmtt|sftt|txtt|menlo")
_RUNNING_WORDS = re.compile(r"\b[a-z]{2,},? [a-z]+,? [a-z]{2,}\b")
_SMALL_WORDS = re.compile(
    r"(?i)\b(?:the|that|which|such|for|by|of|we|let|then|where|from|there|this|is|are|any|every)\b"
)
_DOT_LEADER = re.compile(r"(?:[.…] ?){6}")
_DEEPEST_INDENT = 4.5  # ems


def kind_of(passage: Passage, body: BodyStyle) -> Kind:
    text = passage.text
    if CAPTION.match(passage.lines[0].text):
        return "caption"
    if _is_equation(passage):
        return "equation"
    if has_grammar(passage) and same_size(passage.font, body.font):
        return "prose"
    is_code = _TYPEWRITER.search(passage.font.name) and not _TYPEWRITER.search(body.font.name)
    if is_code and not _RUNNING_WORDS.search(text) and not ENDS_SENTENCE.search(text):
        return "label"
    if is_tabular(passage.lines[0]) or _PSEUDOCODE.match(text) or _DOT_LEADER.search(text):
        return "label"
    return "prose" if _reads_as_prose(passage) else "label"


def has_grammar(passage: Passage) -> bool:
    """Prose that is thick with maths has few runs of words, but still its small ones."""
    is_table = any(gap > 3 for line in passage.lines for gap in line.gaps)
    if is_table or passage.indent > 2.5 or _PSEUDOCODE.match(passage.text):
        return False
    return len(_SMALL_WORDS.findall(passage.text)) >= 1 + len(passage.lines)


def _is_equation(passage: Passage) -> bool:
    text = passage.text
    if any(map(has_equation_number, passage.lines)):
        return True
    is_displayed = passage.indent > 1.6 and not BULLET.match(text)
    if _RUNNING_WORDS.search(text) or (passage.indent < 1.6 and len(passage.lines) > 2):
        return False
    return bool(_RELATION.search(text)) and (is_displayed or word_share(text) < 0.15)


def _reads_as_prose(passage: Passage) -> bool:
    text, lines = passage.text, passage.lines
    is_wrapped = any(passage.is_full(line) and _RUNNING_WORDS.search(line.text) for line in lines)
    if is_wrapped and (len(lines) > 1 or passage.indent < _DEEPEST_INDENT):
        return True
    if len(_RUNNING_WORDS.findall(text)) >= max(3, len(lines) / 2):  # Beside a figure, or inset.
        return True
    if passage.indent > _DEEPEST_INDENT or word_share(text) < 0.15:
        return False
    is_clause = text[0].islower() or _RUNNING_WORDS.search(text) or text.endswith((":", ","))
    is_flush = abs(passage.indent) < 0.3 or _RUNNING_WORDS.search(text)
    return bool(ENDS_SENTENCE.search(text) or BULLET.match(text) or (is_clause and is_flush))
