"""The numbers that LaTeX gives to sections, floats, equations and theorems, for `\\ref`."""

from collections import Counter
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from extabs_core.readers.latex.stream import Stream, Tokens

_SECTIONS = ("chapter", "section", "subsection", "subsubsection")
_THEOREMS = ("theorem", "lemma", "proposition", "corollary", "definition", "remark", "example")
_PANELS = (r"\begin{subfigure}", r"\begin{subtable}", r"\subfigure", r"\subfloat")


class Target(NamedTuple):
    noun: str
    number: str


class Numbering:
    def __init__(self) -> None:
        self.targets: dict[str, Target] = {}
        self.in_appendix = False
        self._counts: Counter[str] = Counter()
        self._within = dict(zip(_SECTIONS[2:], _SECTIONS[1:], strict=False))
        self._theorems = {name: (name, name.capitalize()) for name in _THEOREMS}
        self._section: Target | None = None
        self._current: Target | None = None
        self._subequations: int | None = None

    def label(self, key: str) -> None:
        if self._current:
            self.targets[key] = self._current

    def set_counter(self, counter: str, value: str) -> None:
        if value.isdecimal() and len(value) < 6:
            self._counts[counter] = int(value)

    def number_within(self, counter: str, parent: str) -> None:
        if parent in _SECTIONS and counter not in _SECTIONS:
            self._within[counter] = parent

    def declare_theorem(self, stream: Stream) -> None:
        """`\\newtheorem{name}[shared counter]{Noun}[parent counter]`"""
        stream.take("*")
        name = stream.name()
        counter = "".join(stream.optional() or [name])
        noun = "".join(token for token in stream.argument() if token.isalpha() or token == " ")
        self._theorems[name] = (counter, noun.strip() or "Theorem")
        self.number_within(counter, "".join(stream.optional() or ()))

    def start_appendix(self) -> None:
        if not self.in_appendix:
            self.in_appendix = True
            self._counts[self._top()] = 0

    def heading(self, level: int) -> None:
        if level == 0:
            self._within |= dict.fromkeys(("section", "figure", "table", "equation"), "chapter")
        if level < len(_SECTIONS):
            noun = "Appendix" if self.in_appendix else "Section" if level else "Chapter"
            self._section = self._current = Target(noun, self._step(_SECTIONS[level]))

    def begin(self, environment: str) -> None:
        if environment in self._theorems:
            counter, noun = self._theorems[environment]
            self._current = Target(noun, self._step(counter))
        elif environment == "subequations":
            self._current, self._subequations = Target("Equation", self._step("equation")), 0
        elif environment == "enumerate":
            self._counts["item"] = 0

    def end(self, environment: str) -> None:
        if environment == "subequations":
            self._subequations = None
        if environment in self._theorems or environment in ("subequations", "enumerate", "itemize"):
            self._current = self._section

    def item(self) -> None:
        self._current = Target("Item", self._step("item"))

    def float(self, noun: str, tokens: Tokens) -> None:
        """Each caption takes a number. A panel has its float's number and a letter."""
        stream, counter = Stream(tokens), noun.lower()
        panels, number = 0, ""
        while token := stream.pop():
            if token in _PANELS:
                stream.options()
                panel = stream.environment(token) if token.endswith("}") else stream.argument()
                coming = number or self._format(counter, ahead=1)
                self._label_all(panel, Target(noun, coming + ascii_lowercase[panels % 26]))
                panels += 1
            elif token in (r"\caption", r"\captionof", r"\tablecaption"):
                number = self._step(counter)
            elif token == r"\label":
                self.targets[stream.name()] = Target(noun, number or self._format(counter, ahead=1))

    def equation(self, rows: list[Tokens]) -> None:
        for row in rows:
            if r"\tag" in row:
                tag = Stream(row[row.index(r"\tag") + 1 :])
                tag.take("*")
                number = "".join(
                    token for token in tag.argument() if token.isalnum() or token == "."
                )
                self._label_all(row, Target("Equation", number or "*"))
            elif r"\label" in row or not {r"\nonumber", r"\notag"}.intersection(row):
                self._label_all(row, Target("Equation", self._next_equation()))

    def _next_equation(self) -> str:
        if self._subequations is None:
            return self._step("equation")
        self._subequations += 1
        return self._format("equation") + ascii_lowercase[(self._subequations - 1) % 26]

    def _label_all(self, tokens: Tokens, target: Target) -> None:
        stream = Stream(tokens)
        while token := stream.pop():
            if token == r"\label":
                self.targets[stream.name()] = target

    def _top(self) -> str:
        return "chapter" if "section" in self._within else "section"

    def _step(self, counter: str) -> str:
        self._counts[counter] += 1
        self._reset_under(counter)
        return self._format(counter)

    def _reset_under(self, parent: str) -> None:
        if parent in _SECTIONS:
            for counter in [name for name, above in self._within.items() if above == parent]:
                self._counts[counter] = 0
                self._reset_under(counter)

    def _format(self, counter: str, ahead: int = 0) -> str:
        count = self._counts[counter] + ahead
        is_lettered = self.in_appendix and counter == self._top()
        own = ascii_uppercase[(max(count, 1) - 1) % 26] if is_lettered else str(count)
        return f"{self._format(self._within[counter])}.{own}" if counter in self._within else own
