"""A paper's tokens as a title, an abstract and a flat run of headings and paragraphs."""

import re
from collections.abc import Callable
from functools import partial

from extabs_core.readers.latex import run_in, vocabulary
from extabs_core.readers.latex.maths import maths_text
from extabs_core.readers.latex.outline import DIVISION, RUN_IN_LEVEL, Block, Heading
from extabs_core.readers.latex.prose import LONGEST_MATHS, Findings, Prose
from extabs_core.readers.latex.source import CODE
from extabs_core.readers.latex.stream import PAR, Tokens
from extabs_core.text.markers import span

_END_ABSTRACT = r"\end{abstract}"
_EMPHASES = vocabulary.BOLD | vocabulary.ITALIC
_SWITCHES = {r"\bf", r"\bfseries", r"\sc", r"\it", r"\em", r"\itshape"}
_OTHER_FLOAT = re.compile(r"\\begin\{\w*(?:figure|scheme|(?P<table>(?<!resta)table|tabular))\*?\}")
_PLAIN_TEX_LABEL = re.compile(r"(?:\{\(?\w{1,3}[.)]\})? *")
_TYPED_NUMBER = (r"\eqno", r"\leqno", r"\global")
_SETTING = re.compile(
    r"\{(?!\\(?i:bf|it|em|sl|rm|sc|large|huge|text[bis]))(?:[^{} ]|\{[^{} ]*\})*\}"
)


class BodyReader(Prose):
    def __init__(self, tokens: Tokens, findings: Findings) -> None:
        super().__init__(tokens, findings)
        self.title = ""
        self.large_type = ""
        self.abstract: list[Block] = []
        self.blocks: list[Block] = []
        self._target = self.blocks
        self._numbering = findings.numbering

    def read(self) -> None:
        super().read()
        self._break()

    def command(self, token: str) -> None:
        if token in _HANDLERS:
            _HANDLERS[token](self, token)
        elif token == "$" and self.stream.peek() == "$":
            self._double_dollars()
        elif float_ := _OTHER_FLOAT.fullmatch(token):
            self._float(token, "Table" if float_["table"] else "Figure")
        elif token.startswith((r"\begin{", r"\end{")) and token != r"\begin{math}":
            self._environment(token)
        elif token in _EMPHASES and not self.pieces:
            self._emphasis(token)
        else:
            super().command(token)

    def _break(self, _: str = "") -> None:
        if text := self.take_text():
            self._target.append(text)

    def _add_heading(self, level: int, title: str) -> None:
        self._break()
        self._target.append(Heading(level, title, self._numbering.in_appendix))

    def _line(self, tokens: Tokens) -> str:
        return Prose(tokens, self.findings).text()

    def _begin_document(self, _: str) -> None:
        self.take_text()
        self.blocks.clear()
        self.large_type = ""
        self.findings.absent_files.clear()

    def _title(self, _: str) -> None:
        self.stream.options()
        is_plain_tex = self.stream.ahead() != "{" and self.stream.reaches(r"\endtitle", 200)
        title = self._line(
            self.stream.until((r"\endtitle",)) if is_plain_tex else self.stream.argument()
        )
        self.title = self.title or title

    def _large_type(self, _: str) -> None:
        """Large type that opens a paper stands in for a missing `\\title`."""
        if not (self.large_type or self.blocks or self.pieces) and self.stream.reaches("}", 100):
            tokens = self.stream.until(("}",))
            self.large_type = self._line(tokens)
            self.stream.push(tokens)

    def _abstract(self, token: str) -> None:
        """An environment, a command with one or more arguments, or a switch. The first counts."""
        self._break()
        self.stream.options()
        while self.stream.take(PAR):
            pass
        tokens: Tokens = []
        while not token.endswith("}") and self.stream.ahead() == "{":
            tokens += [*self.stream.argument(), PAR]
        self.stream.push([*(tokens or self.stream.environment(r"\begin{abstract}")), _END_ABSTRACT])
        self._target = [] if self.abstract else self.abstract

    def _end_abstract(self, _: str) -> None:
        self._break()
        self._target = self.blocks

    def _heading(self, command: str) -> None:
        level = vocabulary.HEADING_LEVELS[command]
        if not self.stream.take("*"):
            self._numbering.heading(level)
        self.stream.options()
        self._add_heading(level, self._line(self.stream.argument()))
        self.stream.take(".")
        self.stream.take(":")

    def _emphasis(self, command: str) -> None:
        stream, is_switch = self.stream, command in _SWITCHES
        if not (is_switch or stream.take("{")):
            return
        if not stream.reaches("}", run_in.LONGEST_IN_TOKENS):
            stream.push([] if is_switch else ["{"])
            return
        tokens = stream.until(("}",))
        title = Prose(tokens, Findings()).text()
        if run_in.is_title(title, stream.upcoming(), is_bold=command in vocabulary.BOLD):
            stream.skip(run_in.GAP)
            self._add_heading(RUN_IN_LEVEL, self._line(tokens).rstrip(".:—– "))
        else:
            stream.push(["{", *tokens, "}"])

    def _acknowledgments(self, _: str) -> None:
        if self.stream.ahead() == "{":
            self.stream.argument()
        else:
            self._add_heading(1, "Acknowledgments")

    def _appendix(self, _: str) -> None:
        self._numbering.start_appendix()
        self._add_heading(DIVISION, "".join(self._line(option) for option in self.stream.options()))

    def _bibliography(self, token: str) -> None:
        if token.endswith("}"):
            self.stream.environment(token)
        self.stream.options()
        if token == r"\bibliography":
            self.stream.argument()
        self._break()
        self._target.append(Heading(DIVISION, "", appendix=True))

    def _environment(self, token: str) -> None:
        name = token[token.index("{") + 1 : -1]
        if token.replace(r"\end", r"\begin", 1) not in vocabulary.INLINE_ENVIRONMENTS:
            self._break()
        if token.startswith(r"\end"):
            self._numbering.end(name)
            return
        self.stream.options()
        self._numbering.begin(self.stream.name() if name == "restatable" else name)
        while self.stream.peek() == "{" and _SETTING.match(self.stream.upcoming()):
            self.stream.argument()
            self.stream.options()

    def _item(self, _: str) -> None:
        self._break()
        self._numbering.item()
        label = self._line(self.stream.optional() or [])
        self.stream.skip(_PLAIN_TEX_LABEL)
        if sum(map(str.isalpha, label)) > 3 and self.runs_on():
            self.write(f"{label} ")

    def _drawing_style(self, _: str) -> None:
        self.stream.argument()
        self.stream.take("=")
        self.stream.options()

    def _code(self, _: str) -> None:
        self.findings.repairs["code listing"] += 1
        self.stream.skip_spaces()
        if self.pieces and self.runs_on():
            self.write(" … ")
        else:
            self._break()

    def _float(self, token: str, noun: str) -> None:
        if token.endswith("}"):
            self._numbering.float(noun, self.stream.environment(token))
        else:
            self.stream.options()
            self.stream.argument()
        marker = span("graph" if noun == "Figure" else "table")
        if self.pieces:
            self.write(f" {marker} ")
        else:
            self._target.append(marker)

    def _display(self, token: str) -> None:
        if token == r"\[":
            self._delimited_display(r"\]")
            return
        if "alignat" in token or "IEEE" in token:
            self.stream.options()
            self.stream.argument()
        tokens = self.stream.environment(token)
        rows = _rows(tokens) if token in vocabulary.DISPLAYED_ROWS else [tokens]
        is_numbered = "*" not in token and "displaymath" not in token
        self._numbering.equation([row for row in rows if is_numbered or r"\tag" in row])
        self._write_display(tokens)

    def _double_dollars(self) -> None:
        self.stream.pop()
        self._delimited_display("$")
        self.stream.take("$")

    def _delimited_display(self, closing: str) -> None:
        if self.stream.reaches(closing, LONGEST_MATHS):
            self._write_display(self.stream.until((closing,)))
        else:
            self.findings.repairs["unclosed maths"] += 1

    def _write_display(self, tokens: Tokens) -> None:
        number = next((i for i, token in enumerate(tokens) if token in _TYPED_NUMBER), len(tokens))
        self.write(" ")
        self.write_maths(tokens[:number], lambda maths: span("equation", maths_text(maths)))
        self.write(" ")

    def _two_columns(self, _: str) -> None:
        """The option of `\\twocolumn` holds the title, and often the abstract."""
        if self.stream.take("["):
            self.stream.push(self.stream.until(("]",)))


def _rows(tokens: Tokens) -> list[Tokens]:
    rows: list[Tokens] = [[]]
    depth = 0
    for token in tokens:
        depth += token.startswith(("{", r"\begin{")) - token.startswith(("}", r"\end{"))
        if token == "\\\\" and depth == 0:
            rows.append([])
        else:
            rows[-1].append(token)
    return rows


_HANDLERS: dict[str, Callable[[BodyReader, str], object]] = {
    **dict.fromkeys(vocabulary.PARAGRAPH_BREAKS, BodyReader._break),
    **dict.fromkeys(vocabulary.TITLES, BodyReader._title),
    **dict.fromkeys(vocabulary.TITLE_SIZES, BodyReader._large_type),
    **dict.fromkeys(
        (*vocabulary.ABSTRACTS, r"\begin{abstract}", r"\begin{abstract*}"), BodyReader._abstract
    ),
    **dict.fromkeys(vocabulary.HEADING_LEVELS, BodyReader._heading),
    **dict.fromkeys(vocabulary.ACKNOWLEDGMENTS, BodyReader._acknowledgments),
    **dict.fromkeys(vocabulary.APPENDICES, BodyReader._appendix),
    **dict.fromkeys(
        (*vocabulary.BIBLIOGRAPHIES, r"\bibliography", r"\printbibliography"),
        BodyReader._bibliography,
    ),
    **dict.fromkeys((*vocabulary.DISPLAYS, *vocabulary.DISPLAYED_ROWS, r"\["), BodyReader._display),
    **dict.fromkeys(
        vocabulary.FIGURES | vocabulary.GRAPHICS, partial(BodyReader._float, noun="Figure")
    ),
    **dict.fromkeys(vocabulary.TABLES, partial(BodyReader._float, noun="Table")),
    **dict.fromkeys(vocabulary.ALGORITHMS, partial(BodyReader._float, noun="Algorithm")),
    **dict.fromkeys(
        vocabulary.UNREAD_ENVIRONMENTS, lambda body, token: body.stream.environment(token)
    ),
    r"\begin{document}": BodyReader._begin_document,
    _END_ABSTRACT: BodyReader._end_abstract,
    r"\item": BodyReader._item,
    r"\twocolumn": BodyReader._two_columns,
    r"\newtheorem": lambda body, _: body._numbering.declare_theorem(body.stream),
    r"\setcounter": lambda body, _: body._numbering.set_counter(
        body.stream.name(), body.stream.name()
    ),
    r"\numberwithin": lambda body, _: body._numbering.number_within(
        body.stream.name(), body.stream.name()
    ),
    r"\tikzstyle": BodyReader._drawing_style,
    CODE: BodyReader._code,
}
