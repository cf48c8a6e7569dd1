"""Running text: expanded tokens become words, maths spans and marks for references."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from extabs_core.readers.latex import citations, crossrefs, vocabulary
from extabs_core.readers.latex.inputs import ABSENT
from extabs_core.readers.latex.maths import inline_maths, maths_text
from extabs_core.readers.latex.numbering import Numbering
from extabs_core.readers.latex.stream import Stream, Tokens, is_command
from extabs_core.readers.latex.symbols import ACCENTS, accented, symbol
from extabs_core.text.markers import MISSING

LONGEST_MATHS = 20_000

_CHARACTERS = {
    **dict.fromkeys("{}", ""),
    **dict.fromkeys("~", " "),
    "--": "–",
    "---": "—",
    "``": "“",
    "''": "”",
    "`": "‘",
}
_SIZE = (
    r"[-+]? ?[\d.]*+(?: ?(?:true ?)?(?:pt|em|ex|cm|mm|in|bp|pc|sp|fil+)(?![a-z])"
    r"|\\[a-z]*(?:skip|width|height|indent|size)\b)"
)
_STRETCH = rf"(?: ?(?:plus|minus|height|width|depth) ?{_SIZE})*"
_LENGTH = re.compile(rf"(?: ?=? ?(?:{_SIZE}|-?\d+))?{_STRETCH}")
_ASSIGNMENT = re.compile(
    rf" ?(?:= ?(?:{_SIZE}|-?\d+)|(?=[-\d.]){_SIZE}|-1\b|to ?{_SIZE}){_STRETCH}"
)
_NEEDS_NO_SPACE = frozenset(
    [*" {}~.,:;!?/')]-", "''", "--", "---", r"\/", r"\footnote", r"\xspace"]
)
_PLAIN_TEX_NOTE = re.compile(r"\{[^{}]*? ")  # There, the first argument is only the mark.
_REGISTER = re.compile(
    r"\\[a-zA-Z]+? ?(?:by ?-?\d+|= ?[a-z]+\d*(?: at [\d.]+ ?pt| scaled ?(?:\\magstep)? ?\w+)?)"
)
_OPENS_PARAGRAPH = re.compile(r" ?(?:\\[a-z]{2}|[A-Z])")
_POINTERS = vocabulary.CITATIONS | vocabulary.REFERENCES | vocabulary.NAMED_REFERENCES


@dataclass
class Findings:
    """What is learnt about a paper while it is read."""

    repairs: Counter[str] = field(default_factory=Counter)
    numbering: Numbering = field(default_factory=Numbering)
    authors: dict[str, str] = field(default_factory=dict)
    absent_files: list[str] = field(default_factory=list)


class Prose:
    def __init__(self, tokens: Tokens, findings: Findings) -> None:
        self.stream = Stream(tokens)
        self.findings = findings
        self.pieces: list[str] = []

    def text(self) -> str:
        """Read all tokens as one line."""
        self.read()
        return self.take_text()

    def read(self) -> None:
        while token := self.stream.pop():
            if token in _HANDLERS or is_command(token):
                self.command(token)
            else:
                self.write(_CHARACTERS.get(token, token))

    def write(self, text: str) -> None:
        if text and (self.pieces or text != " "):
            self.pieces.append(text)

    def take_text(self) -> str:
        text, self.pieces = " ".join("".join(self.pieces).split()), []
        return text

    def runs_on(self) -> bool:
        """Whether a lower-case word comes next."""
        return self.stream.peek().isalpha() and self.stream.peek().islower()

    def command(self, token: str) -> None:
        if token in _HANDLERS:
            _HANDLERS[token](self, token)
        elif token in vocabulary.STYLES:
            return
        elif (text := symbol(token)) is not None:
            self.write(text)
        elif not token.endswith("}"):
            self._unknown(token)

    def write_maths(self, tokens: Tokens, wrap: Callable[[Tokens], str]) -> None:
        """Punctuation that closes a formula belongs to the sentence."""
        tail: Tokens = []
        while tokens and (tokens[-1] in _CLOSING or tokens[-1] in vocabulary.PARAGRAPH_BREAKS):
            if tokens[-2:] == [r"\right", "."]:
                break
            tail.append(tokens.pop())
        self.write(wrap(tokens))
        self.write(next((token for token in tail if token in ".,;"), ""))

    def _unknown(self, command: str) -> None:
        """Keep what reads as words: a name in `\\tool{} is`, and the argument of `\\note{…}`."""
        stream = self.stream
        if stream.skip(_ASSIGNMENT):
            return
        stream.options()
        if stream.ahead() == "{":
            argument = stream.argument()
            is_name = not argument
            is_setting = "=" in argument[:6] and "$" not in argument[:6]
            gap = [" "] if stream.peek() == "{" else []
            stream.push([] if is_setting else ["{", *argument, "}", *gap])
        else:
            is_name = stream.peek() == "\\ " or (bool(self.pieces) and self.runs_on())
        if is_name and command[1:].isalpha():
            self.findings.repairs["unknown command"] += 1
            self.write(command[1:] + (" " if stream.peek().isalpha() else ""))

    def _unread(self, command: str) -> None:
        for _ in range(vocabulary.UNREAD[command]):
            self.stream.options()
            self.stream.argument()
        if not vocabulary.UNREAD[command] or command.endswith("box"):
            self.stream.options()
        if command == r"\footnote" and _PLAIN_TEX_NOTE.match(self.stream.upcoming()):
            self.stream.argument()
        if command == r"\hspace":
            self.write(" ")

    def _line_break(self, _: str) -> None:
        self.stream.take("*")
        if self.stream.peek() == "[":
            self.stream.optional()
        self.write(" ")

    def _length(self, command: str) -> None:
        self.stream.skip(_LENGTH)
        self.write(" " if command.endswith("skip") else "")

    def _xspace(self, _: str) -> None:
        if self.stream.peek() not in _NEEDS_NO_SPACE:
            self.write(" ")

    def _accent(self, accent: str) -> None:
        letters = "".join(self.stream.argument()).strip("{} ")
        base = {r"\i": "i", r"\j": "j"}.get(letters, letters)
        base = symbol(base) or "" if is_command(base) else base
        self.write(accented(accent, base[:1]) + base[1:])

    def _script(self, token: str) -> None:
        mark = self.stream.pop() if token == r"\@script" else token
        if self.stream.peek() == "{" or (mark == "^" and self.stream.peek().isdigit()):
            text = maths_text([mark, "{", *self.stream.argument(), "}"])
            self.write(text.lstrip("^_") if text[1:].isalpha() else text)
        else:
            self.write(mark)

    def _maths(self, opening: str) -> None:
        if opening == r"\ensuremath":
            self.write(inline_maths(self.stream.argument()))
            return
        closing = {"$": "$", r"\(": r"\)", r"\begin{math}": r"\end{math}"}[opening]
        if not self.stream.reaches(closing, LONGEST_MATHS):
            self.findings.repairs["unclosed maths"] += 1
            return
        tokens = self.stream.until((closing,))
        if next((token for token in tokens if token not in " ^{(["), "") in _POINTERS:
            self.stream.push([token for token in tokens if token != "^"])
        else:
            self.write_maths(tokens, inline_maths)

    def _cite(self, command: str) -> None:
        self.stream.optional("<", ">")
        self.stream.options()
        keys = self.stream.name().split(",")
        while command.endswith("cites") and (self.stream.options() or self.stream.peek() == "{"):
            self.stream.argument()
        if command in vocabulary.NAMED_CITATIONS:
            self.write(citations.named(keys, self.findings.authors))
        else:
            self.write(citations.ASIDE)

    def _refer(self, command: str) -> None:
        self.stream.take("*")
        keys = [self.stream.name() for _ in range(2 if command.endswith("range") else 1)]
        self.write(crossrefs.mark(command, ",".join(keys)))

    def _label(self, _: str) -> None:
        self.stream.optional()
        self.findings.numbering.label(self.stream.name())

    def _absent(self, _: str) -> None:
        self.findings.absent_files.append(self.stream.name())
        if self.pieces or not _OPENS_PARAGRAPH.match(self.stream.upcoming()):
            self.write(MISSING)


_CLOSING = frozenset([" ", ".", ",", ";", "~", "\\\\", r"\,", r"\;", "\\ ", r"\quad", r"\nonumber"])
_HANDLERS: dict[str, Callable[[Prose, str], object]] = {
    **dict.fromkeys(vocabulary.UNREAD, Prose._unread),
    **dict.fromkeys(vocabulary.LINE_BREAKS | vocabulary.PARAGRAPH_BREAKS, Prose._line_break),
    **dict.fromkeys(vocabulary.TAKE_A_LENGTH, Prose._length),
    **dict.fromkeys(vocabulary.CITATIONS | vocabulary.NAMED_CITATIONS, Prose._cite),
    **dict.fromkeys(vocabulary.REFERENCES | vocabulary.NAMED_REFERENCES, Prose._refer),
    **dict.fromkeys(ACCENTS, Prose._accent),
    **dict.fromkeys(("^", "_", r"\@script"), Prose._script),
    **dict.fromkeys(("$", r"\(", r"\begin{math}", r"\ensuremath"), Prose._maths),
    **dict.fromkeys((r"\hbox", r"\vbox"), lambda prose, _: prose.stream.skip(_ASSIGNMENT)),
    **dict.fromkeys((r"\font", r"\advance"), lambda prose, _: prose.stream.skip(_REGISTER)),
    r"\xspace": Prose._xspace,
    r"\label": Prose._label,
    ABSENT: Prose._absent,
}
