"""Citations leave no debris: they vanish, unless the sentence's grammar needs them."""

import re
from collections.abc import Mapping

from extabs_core.readers.latex.stream import Stream, Tokens
from extabs_core.text.citations import PLURAL_VERBS, TAKES_OBJECT

ASIDE, NAMED = "\ufdda", "\ufddb"
"""Marks for `\\citep`, and for a `\\citet` whose authors are not known."""

_REACH = 60
_MARKS = f"[{ASIDE}{NAMED}]"
_RUN = re.compile(
    f"(?P<noun>\\b[Rr]ef(?:erence)?s?\\.? ?)?{_MARKS}(?:[ ,;–-]{{0,3}}(?:(?:and|or) )?{_MARKS})*+"
)
_FILLER = r"(?i:see|also|e\.?g\.?|i\.e\.|cf\.?|for (?:example|instance)|and|in|Refs?\.|[ ,;:])"
_TRAILER = r"(?:[ ,;]|and |the |references therein|for (?:an? |more |further )?\w+|among others)"
_PLACE = r"(?:(?:Theorem|Lemma|Section|Chapter|pp?\.|Ch\.|Thm\.?) ?[\d.–]{1,12})"
_BRACKETED = re.compile(
    f" ?[(\\[]{_FILLER}{{0,12}}+{_MARKS}(?:{_MARKS}|{_TRAILER}){{0,40}}+{_PLACE}?[)\\]]"
)
_NEEDS_OBJECT = re.compile(
    rf"\b(?:{TAKES_OBJECT}|see also|e\.g\.|cf\.|(?<!the )following"
    r"|for (?:example|instance)),? ?$",
    re.IGNORECASE,
)
_OPENS_SENTENCE = re.compile(r"(?:^|(?<!\bal)(?<!e\.g)(?<!i\.e)(?<!\bcf)(?<!etc)[.!?:] )$")
_VERB = re.compile(
    rf" (?:(?:also|further|first|then|\w+ly) )?(?:(?P<plural>{PLURAL_VERBS})(?P<third>s)?"
    r"|has|showed|found|proposed|introduced|proved|studied|developed|gave)\b"
)
_BARE_VERB = re.compile(r" (?!and|for|with|also|the)[a-z]{4,}+(?<!s|y)(?<!ed)(?<!ing)")
_FIRST_IN_BRACKETS = re.compile(f"\\({ASIDE}[,;]? ?")
_GAP = re.compile(f"(?:[,;] ?)? ?{ASIDE}(?: ?(?=[.,;:!?)\\]]|$))")
_AFTER_FULL_STOP = re.compile(f"(?<=\\bal\\.) ?{ASIDE} ?\\.")
_AUTHORS = re.compile(r"[^\W\d_][^\d()]{1,60}(?=\(|, \d{4})")


def bibliography_labels(tokens: Tokens) -> dict[str, Tokens]:
    """Each key's label, from `\\bibitem[Lee et~al.(2020)]{key}`."""
    stream, labels = Stream(tokens), {}
    while token := stream.pop():
        if token == r"\bibitem" and (label := stream.optional()):
            labels[stream.name()] = label
    return labels


def authors_in(label: str) -> str | None:
    match = _AUTHORS.match(label)
    return match[0].strip(" ,") if match and not match[0].islower() else None


def named(keys: list[str], authors: Mapping[str, str]) -> str:
    """A `\\citet` names its authors where the bibliography has them, and there are few."""
    names = dict.fromkeys(authors.get(key.strip(), "") for key in keys)
    return " and ".join(names) if all(names) and len(names) < 3 else NAMED


def resolve(text: str) -> str:
    if ASIDE not in text and NAMED not in text:
        return text
    text = _FIRST_IN_BRACKETS.sub("(", _RUN.sub(_stand_in, _BRACKETED.sub(ASIDE, text)))
    return " ".join(_GAP.sub("", _AFTER_FULL_STOP.sub("", text)).replace(ASIDE, " ").split())


def _stand_in(run: re.Match[str]) -> str:
    before = run.string[max(0, run.start() - _REACH) : run.start()]
    after = run.string[run.end() : run.end() + _REACH]
    verb, opens = _VERB.match(after), _OPENS_SENTENCE.search(before)
    is_subject = (opens and re.match(" [a-z]", after)) or (verb and before.endswith(", "))
    if not (run["noun"] or NAMED in run[0] or is_subject or _NEEDS_OBJECT.search(before)):
        return ASIDE
    is_plural = verb["plural"] and not verb["third"] if verb else opens and _BARE_VERB.match(after)
    words = "prior works" if is_plural else "prior work"
    return (" " if before[-1:].isalnum() else "") + (words.capitalize() if opens else words)
