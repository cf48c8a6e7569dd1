"""Take citations, and asides that only point at a figure or a section, out of a sentence.

Each one is first swapped for a mark. The words around a mark then decide whether it simply goes or,
where the grammar needs it (`as shown in [3]`), becomes "prior work". In doubt, brackets stay.
"""

import re

from extabs_core.text.references import ASIDE, CITED, is_reference

_REACH = 60  # How many characters before a bracket are read; a bound keeps the time linear.

# Alternatives for a pattern, which the readers that resolve their own citations use too.
TAKES_OBJECT = (
    r"in|by|of|from|to|with|(?<!so )on|upon|see|follows?|(?:un)?like|as|than|per|including|"
    r"extends?|whereas|while|although|that|but|and"
)
PLURAL_VERBS = (
    r"have|are|were|do|use|show|find|study|apply|propose|introduce|present|prove|develop|consider|"
    r"provide|extend|demonstrate|analy[sz]e|explore|investigate|employ|establish|derive|report|"
    r"suggest|observe|argue|focus|give|obtain|train|utili[sz]e|leverage|adopt|design|address|"
    r"examine|describe|define|assume|rely|learn|discuss|note|compare|make|take|build|perform|"
    r"evaluate|identify"
)

_BRACKETS = re.compile(r"\[([^()\[\]]++)\]|\(([^()\[\]]++)\)")
_NUMBERS = re.compile(
    r"(?:(?:see|e\.g\.|cf\.),? )*+"
    r"[1-9]\d{0,2}(?: ?(?:[,;]|[-–—−]+) ?[1-9]\d{0,2})*+(?: ?, ?[A-Zpc].{1,30})?"
)
_PAIR = re.compile(r"\d+ ?[,;–-] ?\d+")
_KEYS = re.compile(r"(?:[A-Z][^\W\d]{1,5} ?\+? ?\d\d[a-z]?(?: ?[,;] ?|$))++")
_YEARS = re.compile(r"(?:1[89]|20)\d\d[a-z]?(?: ?[,;] ?(?:\d{4}[a-z]?|[a-z]\b|pp?\b.{1,12}))*+")
_AFTER_MATHS = re.compile(
    r"(?:[=∈∉⊂⊆×→∼≈<>≤≥+^_{\\] ?|(?:^|[\W_])[^\W\d]|\\in ?|\b(?:shape|size|CI):? )$"
)
_AFTER_RANGE = re.compile(
    r"\b(?:(?:range[ds]?|ranging|intervals?)(?: of| is| from| in)?|within|between|over|[b-z] in|"
    r"(?:values?|scores?|integers?|numbers?|lies?|lying|falls?|is|are|be|uniformly|bounded) in|"
    r"(?:set|scaled|rescaled|normali[sz]ed|clipped|mapped|restricted) to) $"
)
_AFTER_AUTHOR = re.compile(
    r"(?:\bet\.? al ?\.?,?|\b[A-Z]\w+ (?:and|&) [A-Z][\w'’-]+|& [\w-]+|"
    r"(?:^|[,;(] ?|\b(?!the |an? )[a-z.]+ |\b(?:In|Following|Unlike|Like|While|As|See|Van|De) )"
    r"[A-Z][a-zà-ž'’][\w'’-]*) ?$"
)
_MARKS = re.compile(
    f"(?:\\b[Rr]ef(?:erence)?s? ?\\.? ?)?[{CITED}{ASIDE}]"
    f"(?: ?(?:[,;–-]+ ?)?(?:and (?={CITED}))?[{CITED}{ASIDE}])*+"
)
_NEEDS_OBJECT = re.compile(
    rf"(?:^|\b(?:{TAKES_OBJECT}|e\.g|i\.e|cf) ?\.?|[,;:]|"
    r"(?:^|[,;(] ?|\b(?:by|and|\w+ed) )following) ?$",
    re.IGNORECASE,
)
_LEAD_IN = r"[,;:](?: ?(?:see|also|for example|e\.g ?\.|cf ?\.?)(?: ?,)?){0,3} ?"
_AFTER_LEAD_IN = re.compile(f"{_LEAD_IN}$")
_GAP = re.compile(f" ?(?:{_LEAD_IN})?{ASIDE}(?: ?(?=[.,;:!?)\\]]|$)|(?=[-—'’]))")
_ACRONYM_FIRST = re.compile(r"^([A-Z][\w-]*[A-Z]s?), (?=\D+\d)")
_CLAUSE_END = re.compile(r" ?(?:[.,;:)]|$)")
_AFTER_PAUSE = re.compile(r"(?<!e\.g\.)(?<!\bsee)(?<!example)(?<!instance)[,;:] ?$", re.IGNORECASE)
_MAY_BE_VERB = re.compile(
    r" (?!(?:an?|the|this|these|we|our|its?|they|their|which|where|whereas|while|but|as|such|so|"
    r"in|on|of|for|with|by|to|from|at|because|although|including)\b)[a-z]"
)
_LIST_GOES_ON = re.compile(r" (?:(?:and|or)\b|[\w-]+ ?[,;.])")
_PLURAL_VERB = re.compile(rf" (?:(?:also|further|first|\w+ly) )?(?:{PLURAL_VERBS})\b")


def strip_citations(sentence: str) -> str:
    """`Priors help [3, 4] (see Fig. 2).` becomes `Priors help.`"""
    if "(" not in sentence and "[" not in sentence:
        return sentence
    spaced = " ".join(sentence.split())
    text = _BRACKETS.sub(_mark, spaced)
    if text == spaced:
        return sentence
    text = _BRACKETS.sub(_mark, text)  # Brackets that held brackets: `(see also [3])`.
    return _tidy(_MARKS.sub(_stand_in, text), tokenized=sentence.endswith(" ."))


def resolve_cited(sentence: str) -> str:
    """Only the citations that a reader has marked as CITED, having no label to show for them."""
    if CITED not in sentence:
        return sentence
    text = _BRACKETS.sub(lambda found: _mark(found) if CITED in found[0] else found[0], sentence)
    return _tidy(_MARKS.sub(_stand_in, text), tokenized=sentence.endswith(" ."))


def _mark(brackets: re.Match[str]) -> str:
    inside = brackets[0][1:-1].strip()
    before = _before(brackets)
    if brackets[0][0] == "[" and (_NUMBERS.fullmatch(inside) or _KEYS.fullmatch(inside)):
        return brackets[0] if _is_maths(inside, before) else CITED
    if _YEARS.fullmatch(inside):
        return ASIDE if _AFTER_AUTHOR.search(before) else brackets[0]
    return _without_references(
        brackets[0], lower_cased=inside.islower() and before == before.lower()
    )


def _is_maths(inside: str, before: str) -> bool:
    """An index, as in `x[1]`, or an interval, as in `lies in [1, 5]`."""
    if _AFTER_MATHS.search(before):
        return True
    return bool(_PAIR.fullmatch(inside) and _AFTER_RANGE.search(before))


def _without_references(brackets: str, *, lower_cased: bool) -> str:
    """`(BERT; Devlin et al., 2019)` keeps `(BERT)`."""
    parts = _ACRONYM_FIRST.sub(r"\1;", brackets[1:-1]).split(";")
    kept = [part for part in parts if not is_reference(part.strip(), lower_cased=lower_cased)]
    if len(kept) == len(parts):
        return brackets
    if kept:
        return brackets[0] + ";".join(kept).strip() + brackets[-1]
    is_plain_citation = re.match(rf" ?(?:{CITED}|(?!see\b|e\.g|cf\b)\D+\d{{4}})", parts[0])
    return CITED if is_plain_citation else ASIDE


def _stand_in(marks: re.Match[str]) -> str:
    before = _before(marks)
    is_named = marks[0][0] in "Rr"
    if CITED not in marks[0] or not (is_named or _NEEDS_OBJECT.search(before)):
        return ASIDE
    after = marks.string[marks.end() : marks.end() + _REACH]
    if _AFTER_LEAD_IN.search(before) and _CLAUSE_END.match(after):
        return ASIDE
    opens_clause = not before or (not is_named and _AFTER_PAUSE.search(before))
    if opens_clause and not _may_be_subject(before, after):
        return ASIDE  # It closed the words before it.
    words = "prior works" if _PLURAL_VERB.match(after) else "prior work"
    words += " " * after[:1].isalnum()
    if before:
        return words if before.endswith((" ", "(")) else f" {words}"
    return words if marks.string.endswith(" .") and after.islower() else words.capitalize()


def _may_be_subject(before: str, after: str) -> bool:
    """As in `Yet, [3] shows`, but not in `cats, [3] dogs, [4] and birds`."""
    return bool(_MAY_BE_VERB.match(after)) and not (before and _LIST_GOES_ON.match(after))


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - _REACH) : match.start()]


def _tidy(text: str, *, tokenized: bool) -> str:
    """Close each gap, with the lead-in or the comma that it leaves hanging."""
    text = _GAP.sub(" " if tokenized else "", text.replace(f"al. {ASIDE}.", "al."))
    return " ".join(text.replace(ASIDE, " ").split()).lstrip(",;: ")
