"""Numbers, names and acronyms in a summary that its paper does not hold."""

import re
from collections.abc import Iterable

# A number keeps its decimals, so that 85.6 is not vouched for by an 85 and a 6.
_TERM = re.compile(r"https?://[^\s)]*[^\s).,;]|\d+(?:[.,]\d+)*|[^\W\d_]+")
_COMPOUND = re.compile(r"\b[^\W_]+(?:(?:-|(?<=\d)\.(?=\d))[^\W_]+)*")
_NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), start=2)}


class Vocabulary:
    def __init__(self, sentences: Iterable[str]) -> None:
        text = " ".join(sentences)
        self._held = set(map(_plain, set(_TERM.findall(text))))
        self._compounds = set(map(_squeezed, set(_COMPOUND.findall(text))))
        self._text = text.lower()

    def unsupported_terms(self, sentence: str) -> list[str]:
        terms = [
            match[0]
            for match in _TERM.finditer(sentence)
            if _is_specific(match[0], opens=match.start() == 0)
            and _plain(match[0]) not in self._held
            and not (match[0].isalpha() and match[0].lower() in self._compounds)
        ]
        # "GPT-5" is not vouched for by a "GPT-4" and a "5".
        names = (name for name in _COMPOUND.findall(sentence) if _is_numbered_name(name))
        return terms + [name for name in names if not self._holds_name(name)]

    def _holds_name(self, name: str) -> bool:
        """The whole name, however it is hyphenated or spaced: CIFAR-10 is not in CIFAR-100."""
        spelling = "[- ]*".join(map(re.escape, re.findall(r"\d+|[^-]", name.lower())))
        whole = rf"(?<![a-z0-9]){spelling}s?(?![a-z0-9]|(?<=\d)\.\d)"
        return re.search(whole, self._text) is not None


def _is_specific(term: str, opens: bool) -> bool:
    is_name = not term[1:].islower() if opens and len(term) > 1 else not term.islower()
    return (is_name and term not in {"A", "I"}) or term.lower() in _NUMBERS or "://" in term


def _is_numbered_name(word: str) -> bool:
    return word[0].isupper() and any(character.isdigit() for character in word)


def _plain(term: str) -> str:
    lower = term.lower().replace(",", "")
    return _NUMBERS.get(lower, lower).removesuffix("s")


def _squeezed(text: str) -> str:
    return text.lower().replace("-", "")
