"""LaTeX fragments in text that is not a LaTeX file, such as an abstract in a JSON record.

Only what is surely markup is converted. `%`, `&`, `#`, `_`, prices, Windows paths and unknown
commands are the writer's own characters.
"""

import re

from extabs_core.readers.latex.maths import inline_maths, maths_text
from extabs_core.readers.latex.stream import split
from extabs_core.readers.latex.symbols import accented, symbol
from extabs_core.text.markers import span

_ESCAPED_DOLLAR = re.compile(r"(?<!\\)\\+\$")
_DOUBLED_ESCAPE = re.compile(r"\\\\(?=[%&#_{}])")
_WORD = re.compile(r"(?<![\\\w{])[^\W\d_]{2,}")
_PIECE = re.compile(
    r"""
      (?P<path> (?<![\w\\])(?:[A-Za-z]:|%\w+%|\.\.?(?=\\\w+\\)|\\(?=\\[\w.]+\\\w))\\[^\s$]*
              | (?<![\w\\.-])[\w.-]+(?:\\[\w-]+)+\.[A-Za-z]\w{0,3}\b )
    | \$\$(?P<display>[^$]+)\$\$
    | \\\[(?P<bracketed>(?:[^\\]|\\[^][])+)\\\]
    | \\begin\{(?P<environment>(?:equation|align|gather|eqnarray)\*?)\}
        (?P<rows>(?:(?!\\begin\{(?P=environment)\}).)*?)\\end\{(?P=environment)\}
    | \\\((?P<parenthesized>(?:[^\\]|\\[^()])+)\\\)
    | \$(?=(?P<dollars>[^$]+)\$(?P<digit>\d)?)
    | \\url\{(?P<url>[^{}]*)\}
    | (?P<subject>\\(?:citet|textcite|citeauthor)\*?(?:\[[^][]*\]){0,2}\{[^{}]*\})
    | (?P<unread> [ ~]?\\(?!citet|textcite|citeauthor)(?:cite[a-z]*|[a-z]+cite|label)\*?
                  (?:\[[^][]*\]){0,2}\{[^{}]*\}
                | \\(?:href|textcolor|color|fontfamily)\{[^{}]*\}(?!\{) )
    | (?P<accent>\\['`^"~]|\\[uvHck](?=\{\w\}))(?:\{(?P<braced>[^\W\d_])\}|(?P<letter>[^\W\d_]))
    | (?P<opening> \\(?:href|textcolor)\{[^{}]*\}\{ | (?P<wrapper>\\[a-zA-Z]+)\*?\{
                 | \{\\(?:bf|it|em|rm|sf|tt|sc|small|bfseries|itshape)\b[ ]? | \{ )
    | (?P<closing>\})
    | (?P<command>\\[a-zA-Z]+|\\[%&\#_{}~,;\ ])
    """,
    re.VERBOSE | re.DOTALL,
)


def convert_inline(text: str) -> str:
    """Turn the LaTeX in `text` into words and spans, and leave everything else as it is."""
    if "$" not in text and "\\" not in text:
        return text
    return _Converter(_DOUBLED_ESCAPE.sub(r"\\", _ESCAPED_DOLLAR.sub("$", text))).convert()


def _is_maths(content: str, *, before_digit: bool) -> bool:
    """Whether two dollar signs enclose maths, rather than the text between two prices."""
    if "\n\n" in content or content.isspace():
        return False
    if re.search(r"\\[a-zA-Z]", content) and not content[0].isdigit():
        return True
    if content[0].isspace() != content[-1].isspace():
        return not before_digit and not _WORD.search(content) and content[-1] not in ",;"
    if before_digit and content[0].isdigit():
        return False
    has_signs = re.search(r"[\\=^_<>+]", content) is not None
    words = len(_WORD.findall(content))
    return has_signs or (words < 3 and not (words and content[0].isspace()))


class _Converter:
    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._closers: list[str] = []

    def convert(self) -> str:
        pieces = []
        while match := _PIECE.search(self._text, self._position):
            pieces.append(self._text[self._position : match.start()])
            self._position = match.end()
            pieces.append(self._maths(match) or self._markup(match))
        return "".join([*pieces, self._text[self._position :]])

    def _maths(self, match: re.Match[str]) -> str:
        if display := match["display"] or match["bracketed"] or match["rows"]:
            return span("equation", maths_text(split(display)))
        if match["parenthesized"]:
            return inline_maths(split(match["parenthesized"])) or " "
        content = match["dollars"]
        if content and _is_maths(content, before_digit=bool(match["digit"])):
            self._position += len(content) + 1
            return inline_maths(split(content)) or " "
        return ""

    def _markup(self, match: re.Match[str]) -> str:
        if match["url"]:
            return match["url"].replace("\\", "")
        if match["subject"]:
            starts = not match.start() or self._text.endswith((". ", "\n"), 0, match.start())
            return "Prior work" if starts else "prior work"
        if match["accent"]:
            return accented(match["accent"], match["braced"] or match["letter"])
        if match["opening"]:
            return self._open(match)
        if match["closing"]:
            return self._closers.pop() if self._closers else "}"
        if match["command"]:
            return "~" if match[0] == r"\~" else symbol(match[0]) or match[0]
        return "" if match["unread"] else match[0]

    def _open(self, match: re.Match[str]) -> str:
        """A command's braces go; braces of the writer's own stay."""
        if match["wrapper"] == r"\footnote":
            self._closers.append(")")
            return " ("
        self._closers.append("}" if match[0] == "{" else "")
        if not match["wrapper"]:
            return "{" if match[0] == "{" else ""
        is_bare = self._text.startswith("}", self._position)
        return symbol(match["wrapper"]) or (match["wrapper"][1:] if is_bare else "")
