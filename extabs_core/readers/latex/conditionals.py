"""Conditionals: TeX's `\\if … \\fi`, and the commands of ifthen, etoolbox and xparse.

A test that depends on the page or on a counter cannot be known here, and counts as false.
"""

import operator
import re
from collections.abc import Callable

from extabs_core.readers.latex.macros import NO_VALUE, Macro
from extabs_core.readers.latex.stream import Stream, Tokens, commands

PRIMITIVE = "\\\ufde0"
"""Keeps the next token's built-in meaning, whatever the author has defined since."""

_COMPARISON = re.compile(r" ?(-?\d{1,9}) ?([<=>]) ?(-?\d{1,9}) ?")
_OPERATORS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_TEX_CONDITIONALS = commands("if ifx ifnum ifdim ifodd ifcase ifcat ifdefined ifcsname ifvmode")


class Conditionals:
    def __init__(self, stream: Stream, macros: dict[str, Macro]) -> None:
        self._stream = stream
        self._macros = macros
        self.flags = {"true": True, "false": False, "pdf": True, "pdftex": True, "mmode": False}
        self.handlers: dict[str, Callable[[], object]] = {
            r"\newif": lambda: self._declare(stream.single()[3:]),
            r"\else": lambda: self._skip((r"\fi",)),
            r"\or": lambda: self._skip((r"\fi",)),
            r"\fi": lambda: None,
            r"\unless": lambda: self._branch(not self._holds(stream.single())),
            r"\ifthenelse": lambda: self._choose(self._expression(Stream(stream.argument()))),
            r"\ifstrequal": lambda: self._choose(self._value() == self._value()),
            r"\@ifstar": lambda: self._choose_by_next("*", take=True),
            r"\@ifnextchar": lambda: self._choose_by_next(stream.single(), take=False),
            r"\@ifundefined": lambda: self._choose(f"\\{stream.name()}" not in macros),
            r"\ifdef": lambda: self._choose(stream.name() in macros),
            r"\ifundef": lambda: self._choose(stream.name() not in macros),
            r"\IfNoValueTF": lambda: self._choose(not self._is_given()),
            r"\IfNoValueF": lambda: self._choose(self._is_given(), branches=1),
        }
        for names, handler in (
            ("IfValueTF IfBooleanTF", lambda: self._choose(self._is_given())),
            ("IfValueT IfBooleanT", lambda: self._choose(self._is_given(), branches=1)),
            ("ifstrempty ifblank ifdefempty", lambda: self._choose(not self._value())),
            ("iftoggle ifbool", lambda: self._choose(self.flags.get(stream.name(), False))),
            ("newtoggle newbool newboolean", lambda: self._declare(stream.name())),
            ("toggletrue booltrue", lambda: self.flags.update({stream.name(): True})),
            ("togglefalse boolfalse", lambda: self.flags.update({stream.name(): False})),
            ("settoggle setbool setboolean", self._set),
        ):
            self.handlers |= dict.fromkeys(commands(names), handler)

    def opens(self, token: str) -> bool:
        """Whether `token` is a conditional that a `\\fi` closes."""
        return (
            token.startswith(r"\if")
            and token not in self._macros
            and token not in self.handlers
            and token != r"\iff"
        )

    def enter(self, conditional: str) -> None:
        is_foreign = conditional[3:] not in self.flags and conditional not in _TEX_CONDITIONALS
        if is_foreign and self._stream.ahead() == "{":
            return  # A package's command with braced branches, which no \fi closes.
        self._branch(self._holds(conditional))

    def _declare(self, name: str) -> None:
        self.flags[name] = False
        for value in ("true", "false"):
            self._macros[f"\\{name}{value}"] = Macro((r"\setbool", "{", name, "}", "{", value, "}"))

    def _set(self) -> None:
        name = self._stream.name()
        self.flags[name] = self._value().lower() == "true"

    def _holds(self, conditional: str) -> bool:
        stream = self._stream
        if conditional == r"\ifx":
            return self._meaning(stream.single()) == self._meaning(stream.single())
        if conditional == r"\if":
            return self._text([stream.single()])[:1] == self._text([stream.single()])[:1]
        if conditional == r"\ifdefined":
            return stream.single() in self._macros
        if conditional == r"\ifnum":
            return _compare(self._number() + stream.single() + self._number())
        return self.flags.get(conditional[3:], False)

    def _branch(self, holds: bool) -> None:
        if not holds:
            self._skip((r"\else", r"\fi"))

    def _skip(self, ends: tuple[str, ...]) -> None:
        """Drop a branch. One that never ends costs only its paragraph."""
        skipped: Tokens = []
        depth = 0
        while token := self._stream.pop():
            if depth == 0 and token in ends:
                return
            is_named = bool(skipped) and skipped[-1] in (r"\newif", r"\let")
            is_known = token[3:] in self.flags or token in _TEX_CONDITIONALS
            if self.opens(token) and not is_named and (is_known or self._stream.ahead() != "{"):
                depth += 1
            depth -= token == r"\fi"
            skipped.append(token)
        self._stream.keep_paragraph(skipped)

    def _choose(self, holds: bool, branches: int = 2) -> None:
        first = self._stream.argument()
        second = self._stream.argument() if branches == 2 else []
        self._stream.push(first if holds else second)

    def _choose_by_next(self, token: str, *, take: bool) -> None:
        first, second = self._stream.argument(), self._stream.argument()
        holds = self._stream.take(token) if take else self._stream.ahead() == token
        self._stream.push(first if holds else second)

    def _expression(self, test: Stream) -> bool:
        """An ifthen test: terms joined by `\\and` and `\\or`, from left to right."""
        holds = self._term(test)
        while (joiner := test.single().lower()) in (r"\and", r"\or"):
            term = self._term(test)
            holds = (holds and term) if joiner == r"\and" else (holds or term)
        return holds

    def _term(self, test: Stream) -> bool:
        negated = test.take(r"\not") or test.take(r"\NOT")
        if test.take(r"\boolean"):
            holds = self.flags.get(test.name(), False)
        elif test.take(r"\equal"):
            holds = self._text(test.argument()) == self._text(test.argument())
        elif test.take(r"\isempty"):
            holds = not test.name()
        elif test.take(r"\isundefined"):
            holds = test.name() not in self._macros
        else:
            holds = _compare(self._text(test.until(())))
        return holds != negated

    def _meaning(self, token: str) -> tuple[str, ...] | None:
        """What `\\ifx` compares; all undefined commands are alike."""
        if token in self._macros:
            return tuple(part for part in self._macros[token].body if part != PRIMITIVE)
        if token in (r"\empty", r"\@empty"):
            return ()
        return None if token.startswith("\\") and token != r"\relax" else (token,)

    def _text(self, tokens: Tokens) -> str:
        bodies = (self._macros[t].body[:100] if t in self._macros else (t,) for t in tokens[:100])
        return "".join(part for body in bodies for part in body).strip()

    def _value(self) -> str:
        return self._text(self._stream.argument())

    def _number(self) -> str:
        self._stream.skip_spaces()
        token = self._stream.pop()
        return self._text([token, *self._stream.argument()] if token == r"\value" else [token])

    def _is_given(self) -> bool:
        return self._stream.name() != NO_VALUE


def _compare(text: str) -> bool:
    match = _COMPARISON.fullmatch(text)
    return bool(match and _OPERATORS[match[2]](int(match[1]), int(match[3])))
