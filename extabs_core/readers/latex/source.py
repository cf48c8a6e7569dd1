"""One file's text as tokens: without comments, with verbatim text made inert and braces paired."""

import re
from collections import Counter
from collections.abc import Iterable

from extabs_core.errors import UnreadableError
from extabs_core.readers.latex.stream import PAR, PARAGRAPH_ENDS, TOKEN, Tokens, split

MAX_CHARACTERS = 15_000_000
"""More than the limit on sentences allows, so that such a paper is refused before it is read."""

CODE = r"\@code"
"""Stands where a code listing was."""

COMMENT = re.compile(r"(?<!\\)((?:\\\\)*)%.*")

_LISTINGS = r"[BL]?[vV]erbatim\*?|lstlisting|minted|alltt|spverbatim|pycode|Sinput|Soutput"
_HIDDEN = r"comment|filecontents\*?|CCSXML|luacode\*?"
_NEW_LISTING = re.compile(r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting)\{(\w+)")
_NEW_MINTED = re.compile(r"\\newminted(?:\[(\w+)\]|\{(\w+))")
_NEW_HIDDEN = re.compile(r"\\exclude(?:comment|version)\{(\w+)")
_NEW_INLINE = re.compile(
    r"(?:\\newmintinline\[|\\(?:newcommand|def|let)\{?\\"
    r"(?=\w+\}?(?:\[1\])?\{?\\(?:mintinline|lstinline)\b))([a-zA-Z]+)"
)
_ESCAPE = re.compile(r"escapeinside=([@|!?])\1")
_RESERVED = re.compile("[\ufdd0-\ufdef]")
_LITERAL = {
    "\\": r"\textbackslash",
    "~": r"\textasciitilde",
    "^": r"\textasciicircum",
    **{character: f"\\{character}" for character in "{}$&#_%"},
}
_LITERAL_TOKEN = re.compile(r"#[1-9](?=$)|[^\W_]{1,64}|.", re.DOTALL)


class Tokenizer:
    """Knows which environments and commands one paper has declared verbatim."""

    def __init__(self, texts: Iterable[str], repairs: Counter[str]) -> None:
        self._repairs = repairs
        self._characters = 0
        text = COMMENT.sub("", "\n".join(texts))
        minted = (name or f"{language}code" for name, language in _NEW_MINTED.findall(text))
        self._escape = "".join(_ESCAPE.findall(text)[:1])
        self._listings = _one_of(_LISTINGS, [*_NEW_LISTING.findall(text), *minted])
        self._hidden = _one_of(_HIDDEN, _NEW_HIDDEN.findall(text))
        inline = _one_of(r"verb\*?|Verb|lstinline|mintinline", _NEW_INLINE.findall(text))
        self._special = re.compile(
            rf"""(?P<comment>%.*(?:\n[ \t]*+(?!\n))?)
            | \\begin[ ]?\{{(?:(?P<listing>{self._listings})|(?P<hidden>{self._hidden}))\}}
            | (?P<link>\\(?:url|href|path|nolinkurl|doi))[ ]?\{{(?P<address>[^{{}}\n]*)\}}
            | (?<!\\def)(?<!\\let)(?<!command)\\(?:{inline})(?![a-zA-Z])
              (?:\[[^]\n]{{0,200}}\])?(?:(?<=mintinline)\{{\w+\}}|(?<=\])\{{\w+\}}(?=[{{|]))?+
              (?: \{{(?P<braced>(?:[^{{}}]|\{{[^{{}}]*\}}){{0,500}}+)\}}
                | (?P<fence>[^\w\s{{}}\\[])(?P<fenced>.{{0,500}}?)(?P=fence) )
            | (?P<last>^\\endinput\b)
            | \\[^a-zA-Z]""",
            re.VERBOSE | re.MULTILINE,
        )

    def tokenize(self, text: str) -> Tokens:
        self._check_size(text)
        text = _RESERVED.sub("", text)
        tokens: Tokens = []
        start = position = 0
        while match := self._special.search(text, position):
            position = match.end()
            if match.lastgroup:
                _extend(tokens, text[start : match.start()])
                start = position = self._read_special(match, tokens)
        _extend(tokens, text[start:])
        return self._paired(tokens)

    def _check_size(self, text: str) -> None:
        self._characters += len(text)
        if self._characters > MAX_CHARACTERS:
            raise UnreadableError(
                "too long",
                f"The paper has over {MAX_CHARACTERS:,} characters of LaTeX. Split it into parts.",
            )

    def _read_special(self, match: re.Match[str], tokens: Tokens) -> int:
        """Add the match's tokens, and say where ordinary text goes on."""
        if match["last"]:
            return len(match.string)
        if name := match["listing"] or match["hidden"]:
            tokens += [CODE] if match["listing"] else []
            end = match.string.find(f"\\end{{{name}}}", match.end())
            return len(match.string) if end < 0 else end + len(f"\\end{{{name}}}")
        if match["link"]:
            tokens += [match["link"], "{", *_address(match["address"]), "}"]
        elif not match["comment"]:
            tokens += ["{", *self._inline_code(match["braced"] or match["fenced"] or ""), "}"]
        return match.end()

    def _inline_code(self, code: str) -> Tokens:
        """Code is literal, but for the parts that the paper escapes back to LaTeX."""
        parts = code.split(self._escape) if self._escape else [code]
        if len(parts) % 2 == 0:
            parts = [code]
        return [
            token for n, part in enumerate(parts) for token in (split if n % 2 else _literal)(part)
        ]

    def _paired(self, tokens: Tokens) -> Tokens:
        """Drop each stray `}`, and close each unclosed `{` at the end of its paragraph."""
        unpaired = _unpaired(tokens)
        if not unpaired:
            return tokens
        self._repairs["unpaired brace"] += len(unpaired)
        paired: Tokens = []
        owed = depth = 0
        for index, token in enumerate(tokens):
            if index not in unpaired:
                depth += (token == "{") - (token == "}")
            elif token == "}":
                continue
            else:
                owed += 1
            if depth == 0 and token in PARAGRAPH_ENDS:
                paired += ["}"] * owed
                owed = 0
            paired.append(token)
        return paired + ["}"] * owed


def _one_of(known: str, declared: list[str]) -> str:
    return "|".join([known, *sorted(set(declared[:100]))])


def _extend(tokens: Tokens, text: str) -> None:
    for token in TOKEN.findall(text):
        if not token.isspace():
            tokens.append(token)
        elif token.count("\n") > 1:
            tokens.append(PAR)
        elif tokens and tokens[-1] != " " and not _is_control_word(tokens[-1]):
            tokens.append(" ")


def _is_control_word(token: str) -> bool:
    return token[0] == "\\" and token[-1].isalpha()


def _literal(text: str) -> Tokens:
    pieces = _LITERAL_TOKEN.findall(text)
    return [" " if piece.isspace() else _LITERAL.get(piece, piece) for piece in pieces]


def _address(text: str) -> Tokens:
    """An address is literal, but for the macros and escapes that authors put in it."""
    return [
        piece
        for token in TOKEN.findall(text)
        for piece in ([token] if len(token) > 1 and token[0] in "\\#" else _literal(token))
    ]


def _unpaired(tokens: Tokens) -> set[int]:
    opened: list[int] = []
    stray = set()
    for index, token in enumerate(tokens):
        if token == "{":
            opened.append(index)
        elif token == "}" and opened:
            opened.pop()
        elif token == "}":
            stray.add(index)
    return stray.union(opened)
