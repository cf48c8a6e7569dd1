"""The pre-pass: a paper's files become one run of tokens, with no macros or conditionals left."""

from collections.abc import Callable
from functools import cache, partial

from extabs_core.readers.latex import vocabulary
from extabs_core.readers.latex.conditionals import PRIMITIVE, Conditionals
from extabs_core.readers.latex.glossary import Glossary
from extabs_core.readers.latex.inputs import Inputs
from extabs_core.readers.latex.macros import DEFINERS, NO_VALUE, Macro
from extabs_core.readers.latex.project import Project
from extabs_core.readers.latex.source import Tokenizer
from extabs_core.readers.latex.stream import PAR, Stream, Tokens, commands, is_command, split
from extabs_core.readers.latex.units import QUANTITIES, read_quantity

_PADDING = ("{", "}", PAR)  # Keeps a definition that is cut short from reading into the paper.
_LOADERS = commands("usepackage RequirePackage")
_TEX_PROGRAMMING = commands("expandafter csname futurelet catcode setbox loop the afterassignment")


class Expander:
    def __init__(self, project: Project, tokenizer: Tokenizer) -> None:
        self._stream = stream = Stream()
        self._output: Tokens = []
        self._macros = dict(_prelude())
        self._in_package = False
        self._inputs = Inputs(project, tokenizer, stream, self._macros)
        self._conditionals = Conditionals(stream, self._macros)
        self._glossary = Glossary(stream)
        self._handlers: dict[str, Callable[[], object]] = {
            **self._inputs.handlers,
            **self._conditionals.handlers,
            **self._glossary.handlers,
            **{name: partial(self._define, name) for name in DEFINERS},
            **{name: partial(self._quantity, name) for name in QUANTITIES},
            **{name: partial(self._drawing, name) for name in vocabulary.DRAWINGS},
            **dict.fromkeys(_LOADERS, self._load_packages),
            r"\begin": lambda: stream.push([rf"\begin{{{stream.name()[:64]}}}"]),
            r"\end": lambda: stream.push([rf"\end{{{stream.name()[:64]}}}"]),
            r"\begin{document}": self._begin_document,
            r"\let": self._let,
            r"\futurelet": self._futurelet,
            r"\csname": self._csname,
            r"\expandafter": self._expandafter,
            PRIMITIVE: lambda: self._run(stream.pop()),
            NO_VALUE: lambda: None,
        }

    def expand(self, root: str) -> Tokens:
        self._inputs.open(root)
        stream, flags = self._stream, self._conditionals.flags
        while (token := stream.pop()) not in ("", r"\end{document}", r"\bye", r"\enddocument"):
            if token in ("$", PAR):
                flags["mmode"] = token == "$" and not flags["mmode"]
            if token in self._macros:
                self._macros[token].expand(stream)
            elif token[0] == "\\":
                self._run(token)
            else:
                self._output.append(token)
        return self._output

    def _run(self, command: str) -> None:
        if command in self._handlers:
            self._handlers[command]()
        elif self._conditionals.opens(command):
            self._conditionals.enter(command)
        elif command:
            self._output.append(command)

    def _define(self, definer: str) -> None:
        definitions = list(DEFINERS[definer](self._stream))
        if self._in_package and not all(_is_plain(name, macro) for name, macro in definitions):
            return
        for name, macro in definitions:
            if definer in (r"\edef", r"\xdef"):
                macro = self._evaluated(macro)
            if definer != r"\providecommand" or name not in self._macros:
                self._assign(name, macro)

    def _assign(self, name: str, macro: Macro) -> None:
        """Restyling a heading or a citation must not hide what it is."""
        is_protected = name.replace(r"\end{", r"\begin{") in vocabulary.PROTECTED
        if is_command(name) and not is_protected:
            self._macros[name] = macro

    def _evaluated(self, macro: Macro) -> Macro:
        """`\\edef\\list{\\list, more}` takes today's values, and is no recursion."""
        body: Tokens = []
        for token in macro.body:
            value = self._macros.get(token)
            part = value.body if value and not value.parameters else (token,)
            self._stream.spend(len(part))
            body += part
        return Macro(tuple(body), macro.parameters)

    def _let(self) -> None:
        name = self._stream.single()
        self._stream.take("=")
        self._alias(name, self._stream.single())

    def _futurelet(self) -> None:
        name, following = self._stream.single(), self._stream.pop()
        self._alias(name, self._stream.peek() or " ")
        self._stream.push([following] if following else [])

    def _alias(self, name: str, target: str) -> None:
        flags = self._conditionals.flags
        if name.startswith(r"\if") and target[3:] in flags:
            flags[name[3:]] = flags[target[3:]]
        elif target in (r"\undefined", r"\@undefined", ""):
            self._macros.pop(name, None)
        else:
            self._assign(name, self._macros.get(target, Macro((PRIMITIVE, target))))

    def _csname(self) -> None:
        if self._stream.reaches(r"\endcsname", 50):
            tokens = self._stream.until((r"\endcsname",))
            parts = ("".join(self._macros[t].body[:9]) if t in self._macros else t for t in tokens)
            self._stream.push([f"\\{''.join(parts)[:64] or 'relax'}"])

    def _expandafter(self) -> None:
        held, following = self._stream.pop(), self._stream.peek()
        if following in self._macros:
            self._macros[self._stream.pop()].expand(self._stream)
        elif following in (r"\csname", r"\else", r"\fi"):
            self._run(self._stream.pop())
        self._stream.push([held] if held else [])

    def _load_packages(self) -> None:
        """Take only the definitions from the paper's own style files, and run nothing in them."""
        stream = self._stream
        package = self._inputs.packages()
        paper = len(stream)
        stream.feed([*package, *_PADDING])
        self._in_package = True
        while len(stream) > paper:
            token = stream.pop()
            if token in DEFINERS or token in self._glossary.definers or token == r"\newif":
                self._run(token)
            elif token in _LOADERS:
                stream.feed(self._inputs.packages())
            elif token == "{":
                stream.until(("}",))
        self._in_package = False

    def _begin_document(self) -> None:
        self._inputs.in_document = True
        self._output.append(r"\begin{document}")

    def _quantity(self, command: str) -> None:
        self._stream.push(read_quantity(command, self._stream))

    def _drawing(self, begin: str) -> None:
        """A drawing is a program of its own, which is best not run."""
        self._stream.environment(begin)
        self._output += [begin, begin.replace("begin", "end", 1)]


def _is_plain(name: str, macro: Macro) -> bool:
    """Whether a style file's macro is a shorthand, rather than part of the page's machinery."""
    return (
        not any(
            token in _TEX_PROGRAMMING or (len(token) > 2 and "@" in token)
            for token in (name, *macro.body)
        )
        and name not in vocabulary.UNREAD
    )


@cache
def _prelude() -> dict[str, Macro]:
    stream = Stream(split(vocabulary.PRELUDE))
    macros: dict[str, Macro] = {}
    while token := stream.pop():
        if token in DEFINERS:
            macros.update(DEFINERS[token](stream))
    return macros
