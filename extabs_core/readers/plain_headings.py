"""Which lines of a plain text are its title and headings. In doubt, a line is prose."""

import re
from itertools import pairwise

from extabs_core.readers.headings import classify, strip_numbering
from extabs_core.readers.outline import RUN_IN_LABEL, TOP, Heading, is_well_known
from extabs_core.text.sentences import ENDS_SENTENCE

_LONGEST_LINE = 200
_HASHES = re.compile(r"(#{1,6}) +([^#].*?)[ #]*")
_UNDERLINE = re.compile(r"([=\-~*^])\1{2,}")
_NUMBER = re.compile(r"(?:(?i:section|chapter) )?(\d\d?(?:\.\d\d?)*|[IVX]+(?=[.:]))[.:)]? +\w")
_LABELLED_TITLE = re.compile(r"title: *(\S.*)", re.IGNORECASE)
_CLAUSE = re.compile(r"\b(?:is|are|was|were|has|have|had|will|can|we|it|they)\b", re.IGNORECASE)
_SUBLEVEL = 7


def find_title(lines: list[str]) -> tuple[str, list[str]]:
    """The title, if the text opens with one, and the lines after it."""
    if len(lines) < 2 or len(lines[0]) > _LONGEST_LINE or _marked(lines, 0):
        return "", lines
    if labelled := _LABELLED_TITLE.fullmatch(lines[0]):
        return labelled[1], lines[1:]
    is_wrapped = lines[1] and lines[2:3] == [""] and _is_title_case(lines[1])
    end = 2 if is_wrapped and re.search(r"(?::| [a-z]{1,4})$", lines[0]) else 1
    title, rest = " ".join(lines[:end]), lines[end:]
    if title[-1] in ".,;:" or title.islower() or is_well_known(title) or RUN_IN_LABEL.match(title):
        return "", lines
    if _NUMBER.match(title) or not _stands_as_title(title, rest):
        return "", lines
    return title, rest


def _stands_as_title(title: str, rest: list[str]) -> bool:
    ahead = [line for line in rest[:20] if line]
    if not ahead or rest[0][:1].islower():
        return False
    if is_well_known(ahead[0]) or _HASHES.match(ahead[0]) or RUN_IN_LABEL.match(ahead[0]):
        return True
    has_abstract = any(re.match(r"(?i)abstract ?(?:[:.—–]|$)", line) for line in ahead)
    if rest[0]:
        return has_abstract and _is_title_case(title)
    return has_abstract or _is_title_case(title) or bool(re.match(r"[1I]\.? [A-Z]", ahead[0]))


def find_headings(lines: list[str]) -> dict[int, Heading]:
    """The headings, by line number."""
    headings: dict[int, Heading] = {}
    for at, line in enumerate(lines):
        if 0 < len(line) <= _LONGEST_LINE:
            is_apart = at == 0 or at - 1 in headings or _is_finished(lines[at - 1])
            if heading := _marked(lines, at) or _unmarked(lines, at, is_apart=is_apart):
                headings[at] = heading
    headings = _without_lists(headings, lines)
    return _add_bare_headings(headings, lines) if len(headings) > 1 else headings


def _marked(lines: list[str], at: int) -> Heading | None:
    line = lines[at]
    if line.endswith(" .") or (line.endswith((".", ",")) and len(line) > 40):
        return None
    if hashes := _HASHES.fullmatch(line):
        # In lower case and with no blank line around it, `#` stands for "number".
        runs_on = hashes[2][0].islower() and at > 0 and all(lines[at - 1 : at + 2])
        is_prose = runs_on and not is_well_known(hashes[2])
        return None if is_prose else Heading(len(hashes[1]), hashes[2])
    rule = _line(lines, at + 1)
    is_alone = at == 0 or not lines[at - 1] or _UNDERLINE.fullmatch(lines[at - 1])
    if _UNDERLINE.fullmatch(rule) and not line.endswith(".") and not _UNDERLINE.fullmatch(line):
        is_heading = is_alone or abs(len(rule) - len(line)) <= 2
        return Heading({"=": 1, "-": 2}.get(rule[0], 3), line) if is_heading else None
    return None


def _unmarked(lines: list[str], at: int, *, is_apart: bool) -> Heading | None:
    line, following = lines[at], _line(lines, at + 1)
    heading = Heading(_depth(line) if _depth(line) > 1 else TOP, line)
    if is_well_known(line):
        # An address or a formula can stand right above `Abstract` or `2 Methods`.
        is_sure = not line.islower() and (classify(line) == "abstract" or _NUMBER.match(line))
        return heading if is_apart or is_sure else None
    if not is_apart or following[:1].islower() or not _is_phrase(strip_numbering(line), 12):
        return None
    if _NUMBER.match(line):
        return heading if not following or len(line) < 60 else None
    text_below = following or _line(lines, at + 2)
    is_capitals = line.isupper() and re.search("[A-Z]{4}", line)
    return heading if is_capitals and text_below != text_below.upper() else None


def _without_lists(headings: dict[int, Heading], lines: list[str]) -> dict[int, Heading]:
    """Numbered lines with no text between them are a list, or a table of contents."""
    numbered = [at for at in headings if _NUMBER.match(lines[at])]
    listed = set()
    for first, second in pairwise(numbered):
        if _depth(lines[first]) >= _depth(lines[second]) and not any(lines[first + 1 : second]):
            listed |= {first, second}
    listed.update(at for at in numbered if not any(lines[at + 1 : at + 6]))
    return {at: heading for at, heading in headings.items() if at not in listed}


def _add_bare_headings(headings: dict[int, Heading], lines: list[str]) -> dict[int, Heading]:
    """Among sure headings, a few words alone above a paragraph are a heading too."""
    is_numbered = any(_NUMBER.match(lines[at]) or _marked(lines, at) for at in headings)
    in_body = False
    for at, line in enumerate(lines):
        if at in headings:
            in_body = classify(headings[at].text) != "dropped"
        elif in_body and not lines[at - 1] and _is_bare_heading(lines, at):
            headings[at] = Heading(_SUBLEVEL if is_numbered else TOP, line)
    return headings


def _is_bare_heading(lines: list[str], at: int) -> bool:
    line, following = lines[at], _line(lines, at + 1) or _line(lines, at + 2)
    if not 0 < len(line) < 60 or not _is_phrase(line, 6) or _NUMBER.match(line):
        return False
    is_above_prose = len(following) > 50 or ENDS_SENTENCE.search(following)
    is_cut_short = not _line(lines, at + 1) or len(line) < 25
    return bool(is_above_prose) and following[0].isupper() and is_cut_short


def _is_phrase(text: str, most_words: int) -> bool:
    """Capitalized words that are neither a sentence nor a formula."""
    if not text[0].isupper() or len(text.split()) > most_words or re.search(r"[=<>$]|\. ", text):
        return False
    return text[-1] not in '.,;:!?-"”' and not _CLAUSE.search(text)


def _is_title_case(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 4]
    return bool(words) and not any(word.isalpha() and word.islower() for word in words)


def _is_finished(line: str) -> bool:
    return not line or bool(ENDS_SENTENCE.search(line[-3:]) or _UNDERLINE.fullmatch(line))


def _depth(line: str) -> int:
    number = _NUMBER.match(line)
    return number[1].count(".") + 1 if number else 1


def _line(lines: list[str], at: int) -> str:
    return lines[at] if at < len(lines) else ""
