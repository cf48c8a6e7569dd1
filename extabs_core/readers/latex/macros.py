"""The author's macros: reading a definition, and putting a call's arguments into its body."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from extabs_core.readers.latex.stream import Stream, Tokens, commands, is_command

Parameter = Callable[[Stream], Tokens]

NO_VALUE = r"\@novalue"
_LONGEST_DELIMITED = 20_000
_DIGITS = frozenset("123456789")


@dataclass(frozen=True)
class Macro:
    body: tuple[str, ...]
    parameters: tuple[Parameter, ...] = ()

    def expand(self, stream: Stream) -> None:
        """Replace the call's arguments in `stream` with the body."""
        values = {f"#{n}": read(stream) for n, read in enumerate(self.parameters, 1)}
        for token in reversed(self.body):
            stream.push(values.get(token, (token[1:] if token.startswith("##") else token,)))


Definitions = Iterator[tuple[str, Macro]]


def read_def(stream: Stream) -> Definitions:
    """`\\def\\name<pattern>{body}`"""
    name = stream.single()
    pattern: Tokens = []
    while stream.peek() not in ("{", "}", "") and len(pattern) < 50:
        pattern.append(stream.pop())
    parameters: list[Parameter] = []
    opening = pattern[0] if pattern and not pattern[0].startswith("#") else ""
    for token, following in zip(pattern, [*pattern[1:], "#"], strict=False):
        if token.startswith("#"):
            closing = "" if following.startswith("#") else following
            parameters.append(partial(_delimited, "" if parameters else opening, closing))
    if opening and not parameters:
        parameters.append(partial(_flag, opening))
    yield name, Macro(_body(stream), tuple(parameters))


def read_newcommand(stream: Stream) -> Definitions:
    """`\\newcommand{\\name}[count][default]{body}`"""
    name = _name(stream)
    parameters = _counted_parameters(stream)
    yield name, Macro(_body(stream), parameters)


def read_document_command(stream: Stream) -> Definitions:
    """`\\NewDocumentCommand{\\name}{s O{default} m}{body}`"""
    name = _name(stream)
    parameters = tuple(_specified_parameters(stream))
    yield name, Macro(_body(stream), parameters)


def read_environment(stream: Stream, *, specified: bool = False) -> Definitions:
    """`\\newenvironment{name}[count][default]{before}{after}`"""
    name = _name(stream)
    parameters = tuple(_specified_parameters(stream)) if specified else _counted_parameters(stream)
    before, after = _body(stream), _body(stream)
    yield rf"\begin{{{name}}}", Macro(before, parameters)
    yield rf"\end{{{name}}}", Macro(after)


def read_environ(stream: Stream) -> Definitions:
    """`\\NewEnviron{name}{before \\BODY after}`, which hides its content if it has no `\\BODY`."""
    name = _name(stream)
    parameters = _counted_parameters(stream)
    body, end = _body(stream), rf"\end{{{name}}}"
    if r"\BODY" in body:
        place = body.index(r"\BODY")
        yield rf"\begin{{{name}}}", Macro(body[:place], parameters)
        yield end, Macro(body[place + 1 :])
    else:
        yield rf"\begin{{{name}}}", Macro((), (partial(_delimited, "", end),))


def read_operator(stream: Stream) -> Definitions:
    """`\\DeclareMathOperator{\\name}{text}`"""
    name = _name(stream)
    yield name, Macro((r"\operatorname", "{", *_body(stream), "}"))


def read_paired_delimiter(stream: Stream) -> Definitions:
    """`\\DeclarePairedDelimiter{\\name}{left}{right}`"""
    name = _name(stream)
    body = (*_body(stream), "#3", *_body(stream))
    yield name, Macro(body, (partial(_flag, "*"), partial(_optional, []), Stream.argument))


DEFINERS: dict[str, Callable[[Stream], Definitions]] = {
    **dict.fromkeys(commands("def gdef edef xdef"), read_def),
    **dict.fromkeys(
        commands(
            """newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd
            renewrobustcmd DeclareSIUnit DeclareTextCommandDefault"""
        ),
        read_newcommand,
    ),
    **dict.fromkeys(
        [rf"\{verb}DocumentCommand" for verb in ("New", "Renew", "Provide", "Declare")],
        read_document_command,
    ),
    **dict.fromkeys(commands("newenvironment renewenvironment"), read_environment),
    **dict.fromkeys(commands("NewEnviron RenewEnviron"), read_environ),
    r"\NewDocumentEnvironment": partial(read_environment, specified=True),
    r"\DeclareMathOperator": read_operator,
    r"\DeclarePairedDelimiter": read_paired_delimiter,
}


def _name(stream: Stream) -> str:
    stream.take("*")
    stream.optional()
    return stream.name()


def _body(stream: Stream) -> tuple[str, ...]:
    return tuple(stream.argument())


def _counted_parameters(stream: Stream) -> tuple[Parameter, ...]:
    count = "".join(stream.optional() or ()).strip()
    parameters: list[Parameter] = [Stream.argument] * (int(count) if count in _DIGITS else 0)
    if (default := stream.optional()) is not None:
        parameters[:1] = [partial(_optional, default)]
    return tuple(parameters)


def _specified_parameters(stream: Stream) -> Iterator[Parameter]:
    letters = Stream(stream.argument()[:200])
    while letter := letters.single():
        if letter in ("o", "O"):
            yield partial(_optional, letters.argument() if letter == "O" else [NO_VALUE])
        elif letter in ("s", "t"):
            yield partial(_flag, letters.single() if letter == "t" else "*")
        elif letter in ("m", "v"):
            yield Stream.argument


def _optional(default: Tokens, stream: Stream) -> Tokens:
    given = stream.optional()
    return default if given is None else given


def _flag(token: str, stream: Stream) -> Tokens:
    return [token if stream.take(token) else NO_VALUE]


def _delimited(opening: str, closing: str, stream: Stream) -> Tokens:
    if opening:
        stream.take(opening)
    if closing and stream.reaches(
        closing, _LONGEST_DELIMITED, across_paragraphs=is_command(closing)
    ):
        return stream.until((closing,))
    return stream.argument()
