"""Whether a sentence still reads well once it is taken out of its paper."""

import re

from extabs_core.text.sentences import ENDS_SENTENCE

_POINTER = re.compile(
    r"\b(?:(?:fig(?:ure)?|tab(?:le)?|sec(?:t|tion)?|eq(?:n|uation)?|alg(?:orithm)?|app(?:endix|x)?"
    r"|chapter|theorem|thm|assumption|asm|lemma|proposition|corollary|definition|listing)s? ?\.? ?"
    r"(?:[(\[]? ?(?-i:[A-Z]\.?)?\d|(?-i:[IVX]+|[A-H])\b)"
    r"|(?:this|next|previous|following|last) (?:sub)?(?:section|chapter)"
    r"|(?:the|this) (?:figure|table|appendix)\b|supplementary|as follows|organi[sz]ed as"
    r"|(?:shown|described|discussed|defined|mentioned|see|the) (?:above|below)\b)"
    r"|§|\[(?:equation|graph|table)\]",
    re.IGNORECASE,
)
_THIS_PAPER = r" (?:paper|work|study|article|report|letter|thesis|review|survey|research)\b"
_REFERS_BACK = re.compile(
    r"(?:(?:(?:\w+ ){0,2}(?:this|these|those)|such|that|another|the (?:former|latter|other))\b"
    rf"(?!{_THIS_PAPER})"
    r"|both (?:are|were|have|methods|approaches|models)|we then"
    r"|it(?! (?:is|has been|remains|was) \w+ (?:that|to|whether)\b)|its|they|their|he|she)\b",
    re.IGNORECASE,
)
_LIST_MARK = re.compile(
    r"(?:[•·*–-](?: |(?=[A-Z][a-z]))|[❶-❿①-⑩] ?|\(?(?i:\d|[ivx]{1,3}|[a-e])\) "
    r"|(?i:first|second|third|fourth)(?:ly)? ?, "
    # A run-in heading, or the words that open a list of contributions.
    r"|[^:]{3,90}: (?=(?:\(?[1ia]\) )?(?:We|Our)\b))+"
)
_CONNECTIVE = re.compile(
    r"(?:(?:however|moreover|furthermore|further|additionally|also|besides|therefore|thus|hence"
    r"|consequently|accordingly|nevertheless|nonetheless|instead|conversely|meanwhile|similarly"
    r"|likewise|still|yet|indeed|next|then|finally"
    r"|lastly|specifically|in (?:addition|contrast|particular|other words|turn)|by contrast"
    r"|as a result|as such|for (?:example|instance)|on the other hand|that is"
    r"|(?:to \w+|to|\w+ (?:on|by)|despite|for|with) (?:this|these)(?: \w+){0,2}) ?, "
    r"|(?:but|and|yet|thus|hence|therefore) )+",
    re.IGNORECASE,
)
_ECHO = re.compile(
    r"(?<![\w-])([a-z][\w-]+(?: [\w-]+){0,3})(?:,| and| or|, and| is| are)? \1(?![\w-])", re.I
)
_TAIL = re.compile(r"[a-z]+[ ,]|[,;:)\]=]|\d+ ?[%,)]? ?(?:of|and|to)\b.{0,40}$")
_FEWEST_WORDS, _MOST_WORDS = 5, 80
_LONG_PHRASE = 6


def is_finished(sentence: str) -> bool:
    return bool(ENDS_SENTENCE.search(sentence[-10:]))


def stands_alone(sentence: str) -> bool:
    """A whole sentence that points to no figure, table or other place in the paper."""
    return (
        _FEWEST_WORDS <= len(sentence.split()) <= _MOST_WORDS
        and is_finished(sentence)
        and not _is_heading(sentence)
        and not _is_tail(sentence)
        and not _POINTER.search(sentence)
    )


def refers_back(sentence: str) -> bool:
    """Whether it opens with a word, such as "This", that needs the sentence before it."""
    return bool(_REFERS_BACK.match(without_connective(sentence)))


def without_connective(sentence: str) -> str:
    """Drop an opening such as "However," which ties it to a sentence that is not there."""
    return _without(_CONNECTIVE, without_list_mark(sentence))


def without_list_mark(sentence: str) -> str:
    return _without(_LIST_MARK, sentence)


def stutters(sentence: str) -> bool:
    """Whether it loops, as a decoder can: a phrase twice running, or a long one twice at all."""
    words = re.findall(r"\w+", sentence.lower())
    phrases = list(zip(*(words[start:] for start in range(_LONG_PHRASE)), strict=False))
    return len(set(phrases)) < len(phrases) or bool(_ECHO.search(sentence))


def _is_heading(sentence: str) -> bool:
    long_words = [word for word in sentence.split() if len(word) > 4]
    return len(long_words) > 2 and all(word[0].isupper() for word in long_words)


def _is_tail(sentence: str) -> bool:
    """Whether it is what a wrong split left over, such as "of the cases"."""
    return bool(_TAIL.match(sentence)) and not sentence.islower()


def _without(opening: re.Pattern[str], sentence: str) -> str:
    found = opening.match(sentence)
    rest = sentence[found.end() :].lstrip() if found else ""
    if not rest:
        return sentence
    first = rest.split(maxsplit=1)[0]
    is_plain_word = first.isascii() and first.islower()
    return rest[0].upper() + rest[1:] if is_plain_word and not sentence.islower() else rest
