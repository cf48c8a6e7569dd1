"""LaTeX as tokens, and the ways in which TeX reads arguments from them.

A token is a string: a command, a whole `\\begin{name}`, a parameter, a run of letters and digits, a
ligature, a space or one other character. Runs are capped in length,
so a bound on tokens is also a bound on memory.
"""

import re
from collections.abc import Container, Sequence

from extabs_core.errors import UnreadableError

Tokens = list[str]

PAR = r"\par"
PARAGRAPH_ENDS = (PAR, r"\section", r"\subsection", r"\chapter", r"\end{document}")
TOKEN = re.compile(
    r"\\(?:begin|end)\{[\w*@ -]{1,64}\}|\\[a-zA-Z@]{1,64}|\\.|#{1,4}[1-9]"
    r"|[^\W_]{1,64}|---?|``|''|\s+|.",
    re.DOTALL,
)

# How many tokens may be put back: enough for a small file, more for a large one, and a ceiling.
_FREE_TOKENS = 500_000
_REPEATS_PER_TOKEN = 20
_MOST_TOKENS = 5_000_000
_LONGEST_OPTION = 2_000
_NESTING = {"{": 1, "}": -1}


def split(latex: str) -> Tokens:
    """Tokens of a fragment in which `%` starts no comment."""
    return [" " if token.isspace() else token for token in TOKEN.findall(latex)]


def commands(names: str) -> frozenset[str]:
    """The command tokens for a list of names."""
    return frozenset(rf"\{name}" for name in names.split())


def environments(names: str) -> frozenset[str]:
    """The tokens that begin a list of environments, with and without a star."""
    return frozenset(rf"\begin{{{name}{star}}}" for name in names.split() for star in ("", "*"))


def is_command(token: str) -> bool:
    return len(token) > 1 and token[0] == "\\"


class Stream:
    """Tokens still to be read. Putting tokens back is rationed, so every reading is linear."""

    def __init__(self, tokens: Sequence[str] = ()) -> None:
        self._stack: Tokens = []
        self._allowance = _FREE_TOKENS
        self.feed(tokens)

    def __len__(self) -> int:
        return len(self._stack)

    def feed(self, tokens: Sequence[str]) -> None:
        """Put new source in front."""
        self._allowance = min(self._allowance + _REPEATS_PER_TOKEN * len(tokens), _MOST_TOKENS)
        self._stack.extend(reversed(tokens))

    def push(self, tokens: Sequence[str]) -> None:
        """Put tokens back in front, such as the body of a macro."""
        self.spend(len(tokens) or 1)
        self._stack.extend(reversed(tokens))

    def spend(self, count: int) -> None:
        self._allowance -= count
        if self._allowance < 0:
            raise UnreadableError(
                "macro expansion limit",
                "The LaTeX expands without end. Look for a macro that calls itself, "
                "or for many brackets that are never closed.",
            )

    def pop(self) -> str:
        """The next token; empty at the end."""
        return self._stack.pop() if self._stack else ""

    def peek(self) -> str:
        return self._stack[-1] if self._stack else ""

    def ahead(self) -> str:
        """The next token that is not a space, without taking anything."""
        return next((token for token in self._stack[:-5:-1] if token != " "), "")

    def upcoming(self) -> str:
        """The text of the next few tokens, without taking them."""
        return "".join(self._stack[:-40:-1])

    def skip_spaces(self) -> None:
        while self.peek() == " ":
            self._stack.pop()

    def take(self, token: str) -> bool:
        """Take `token`, and the spaces before it, if it comes next."""
        if self.ahead() != token:
            return False
        self.skip_spaces()
        self._stack.pop()
        return True

    def single(self) -> str:
        """The next token as TeX sees it: one character of a run."""
        self.skip_spaces()
        token = self.pop()
        if len(token) > 1 and token[0] not in "\\#":
            self._stack.append(token[1:])
            return token[0]
        return token

    def argument(self) -> Tokens:
        """A braced group without its braces, or else one token."""
        if self.take("{"):
            return self.until(("}",))
        return [] if self.ahead() in ("}", PAR, "") else [self.single()]

    def name(self) -> str:
        """An argument that is a name, a key or a path."""
        return "".join(self.argument()).strip()

    def optional(self, opening: str = "[", closing: str = "]") -> Tokens | None:
        """A bracketed argument. A bracket that its paragraph never closes is ordinary text."""
        if self.ahead() != opening or not self.reaches(closing, _LONGEST_OPTION):
            return None
        self.take(opening)
        return self.until((closing,))

    def options(self) -> list[Tokens]:
        """Every bracketed argument that comes next, after any star."""
        self.take("*")
        return list(iter(self.optional, None))

    def reaches(self, closing: str, limit: int, *, across_paragraphs: bool = False) -> bool:
        """Whether `closing` comes within `limit` tokens, in this group and this paragraph."""
        depth = distance = 0
        for distance, token in enumerate(reversed(self._stack)):
            if token == closing and depth == 0:
                return True
            depth += _NESTING.get(token, 0)
            if (
                depth < 0
                or distance > limit
                or (token in PARAGRAPH_ENDS and not (depth or across_paragraphs))
            ):
                break
        self.spend(distance)
        return False

    def environment(self, begin: str) -> Tokens:
        """Take an environment's content. One that never ends stops with its paragraph."""
        end = begin.replace("begin", "end", 1)
        taken: Tokens = []
        depth = 1
        while token := self.pop():
            depth += (token == begin) - (token == end)
            if depth == 0:
                return taken
            taken.append(token)
        return self.keep_paragraph(taken)

    def keep_paragraph(self, taken: Tokens) -> Tokens:
        """The first paragraph of tokens that were taken in vain; the rest goes back."""
        stop = next((i for i, token in enumerate(taken) if token in PARAGRAPH_ENDS), len(taken))
        self.push(taken[stop:])
        return taken[:stop]

    def skip(self, pattern: re.Pattern[str]) -> bool:
        """Drop the text that `pattern` matches next, if any."""
        match = pattern.match(self.upcoming())
        left = match.end() if match else 0
        while left > 0:
            token = self._stack.pop()
            if left < len(token):
                self._stack.append(token[left:])
            left -= len(token)
        return bool(match and match.end())

    def until(self, ends: Container[str]) -> Tokens:
        """Take the tokens before the first of `ends` outside braces, and drop that end."""
        taken: Tokens = []
        depth = 0
        while self._stack:
            token = self._stack.pop()
            if depth <= 0 and token in ends:
                break
            depth += _NESTING.get(token, 0)
            taken.append(token)
        return taken
