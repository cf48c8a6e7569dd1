"""Cross-references. They are marked while the paper is read, and resolved once all labels are."""

import re
from collections import Counter
from collections.abc import Mapping

from extabs_core.readers.latex.numbering import Target
from extabs_core.readers.latex.vocabulary import NAMED_REFERENCES
from extabs_core.text.markers import MISSING

_OPEN, _CLOSE = "\ufdd8", "\ufdd9"
_NOUNS = {
    "fig": "figure",
    "tab": "table",
    "sec": "section",
    "app": "appendix",
    "eq": "equation",
    "alg": "algorithm",
    "thm": "theorem",
    "the": "theorem",
    "lem": "lemma",
    "cha": "chapter",
    "§": "section",
}
_WRITTEN_NOUN = (
    r"(?:[Tt]he )?(?:\b(?i:fig(?:ure)?|tab(?:le)?|sec(?:t|tion)?|app(?:endix)?|eq(?:n|uation)?"
    r"|alg(?:orithm)?|theorem|lemma|chapter)s?\.?|§) ?"
)
_MARK = re.compile(
    f"(?P<noun>{_WRITTEN_NOUN})?{_OPEN}(?P<command>\\S+) (?P<keys>[^{_CLOSE}]*){_CLOSE}"
)
_PAGE = re.compile(f",? (?:on |at )?(?:page|p\\.) ?{_OPEN}\\\\pageref [^{_CLOSE}]*{_CLOSE}")


def mark(command: str, keys: str) -> str:
    return f"{_OPEN}{command} {keys}{_CLOSE}"


def resolve(text: str, targets: Mapping[str, Target], repairs: Counter[str]) -> str:
    def replace(match: re.Match[str]) -> str:
        command, written = match["command"], match["noun"] or ""
        if command == r"\pageref":
            return written + MISSING
        is_named = command in NAMED_REFERENCES
        keys = [key.strip() for key in match["keys"].split(",")] if is_named else [match["keys"]]
        if found := [targets[key] for key in keys if key in targets]:
            return written + (_named if is_named and not written else _bare)(found, command)
        repairs["unresolved reference"] += 1
        return _unnumbered(match)

    return _MARK.sub(replace, _PAGE.sub("", text)) if _OPEN in text else text


def _bare(targets: list[Target], command: str) -> str:
    numbers = [f"({number})" if command == r"\eqref" else number for _, number in targets]
    return _listed(numbers, command)


def _named(targets: list[Target], command: str) -> str:
    noun = targets[0].noun
    if len(targets) > 1 and all(target.noun == noun for target in targets):
        plural = "Appendices" if noun == "Appendix" else f"{noun.replace('ary', 'arie')}s"
        return f"{plural} {_bare(targets, command)}"
    return _listed([" ".join(target) for target in targets], command)


def _listed(items: list[str], command: str) -> str:
    joiner = " to " if command.endswith("range") else " and "
    return joiner.join(filter(None, (", ".join(items[:-1]), items[-1])))


def _unnumbered(match: re.Match[str]) -> str:
    """With no number to give, `Fig. \\ref{x}` reads `the figure`."""
    hint = "eq" if match["command"] == r"\eqref" else match["noun"] or match["keys"]
    hint = hint.lower().removeprefix("the ")
    noun = next((noun for start, noun in _NOUNS.items() if hint.startswith(start)), None)
    if not noun or (match["command"] == r"\ref" and not match["noun"]):
        return MISSING
    opens = not match.start() or match.string.endswith(". ", 0, match.start())
    is_abbreviation = match.string.endswith(("g. ", "e. ", "cf. "), 0, match.start())
    return f"{'The' if opens and not is_abbreviation else 'the'} {noun}"
