"""`\\input` and its kin, inside the paper's folder only."""

import posixpath
from collections.abc import Callable
from functools import partial

from extabs_core.errors import UnreadableError
from extabs_core.readers.latex.macros import Macro
from extabs_core.readers.latex.project import Project
from extabs_core.readers.latex.source import Tokenizer
from extabs_core.readers.latex.stream import PAR, Stream, Tokens, commands, is_command
from extabs_core.readers.limits import MAX_INPUT_DEPTH

ABSENT = r"\@absent"
"""Stands where a missing file would be read; its argument is the file's name."""

_END = r"\@endoffile"


class Inputs:
    def __init__(
        self, project: Project, tokenizer: Tokenizer, stream: Stream, macros: dict[str, Macro]
    ) -> None:
        self._project = project
        self._tokenizer = tokenizer
        self._stream = stream
        self._macros = macros
        self._tokens: dict[str, Tokens] = {}
        self._open: list[str] = []
        self.in_document = False
        self.handlers: dict[str, Callable[[], object]] = {
            **dict.fromkeys(commands("input @input subfile variable loadglsentries"), self._input),
            **dict.fromkeys(commands("include subfileinclude"), self._include),
            **dict.fromkeys(commands("import inputfrom includefrom"), partial(self._import, 0)),
            **dict.fromkeys(
                commands("subimport subinputfrom subincludefrom"), partial(self._import, -1)
            ),
            r"\IfFileExists": partial(self._if_exists, then_input=False),
            r"\InputIfFileExists": partial(self._if_exists, then_input=True),
            _END: self._close,
        }

    def open(self, path: str) -> None:
        """Put a file's tokens in front of the stream."""
        if len(self._open) > MAX_INPUT_DEPTH:
            cause = "inputs itself" if path in self._open else "is nested too deep"
            raise UnreadableError(
                "input depth limit",
                f"{path} {cause}: \\input may go {MAX_INPUT_DEPTH} levels deep. Remove the loop.",
            )
        self._stream.push([_END])
        if path in self._tokens:
            self._stream.push(self._tokens[path])
        else:
            tokens = self._tokenizer.tokenize(self._project.checked_text(path))
            self._tokens[path] = _body_of(tokens) if self.in_document else tokens
            self._stream.feed(self._tokens[path])
        self._open.append(path)

    def packages(self) -> Tokens:
        """The tokens of the paper's own style files among a `\\usepackage`'s, once each."""
        self._stream.options()
        tokens: Tokens = []
        for name in self._stream.name().split(","):
            path = self._project.find(f"{name.strip()}.sty", self._folders(), suffix="")
            if path and path not in self._tokens:
                self._tokens[path] = self._tokenizer.tokenize(self._project.text(path))
                tokens += self._tokens[path]
        return tokens

    def _close(self) -> None:
        del self._open[max(1, len(self._open) - 1) :]

    def _folders(self) -> list[str]:
        """TeX looks beside the root; the import and subfiles packages, beside the open file."""
        return [*(posixpath.dirname(path) for path in self._open[:1] + self._open[:0:-1]), ""]

    def _name(self) -> str:
        if self._stream.ahead() == "{":
            tokens = self._stream.argument()
        else:
            self._stream.skip_spaces()
            tokens = []
            while self._stream.peek() not in (" ", "}", "") and not is_command(self._stream.peek()):
                tokens.append(self._stream.pop())
        parts = Stream(tokens)
        name = []
        while token := parts.pop():
            self._stream.spend(1)
            if token in self._macros:
                self._macros[token].expand(parts)
            else:
                name.append("_" if token == r"\_" else token.strip('{}"'))
        return "".join(name).strip()

    def _input(self) -> None:
        self._read(self._name(), self._folders())

    def _include(self) -> None:
        name = self._name()
        self._stream.push([PAR])
        self._read(name, self._folders())
        self._stream.push([PAR])

    def _import(self, beside: int) -> None:
        self._stream.take("*")
        name = posixpath.join(self._name(), self._name())
        self._read(name, [posixpath.dirname(self._open[beside]), *self._folders()])

    def _if_exists(self, *, then_input: bool) -> None:
        path = self._project.find(self._name(), self._folders())
        present, absent = self._stream.argument(), self._stream.argument()
        if path and then_input:
            self.open(path)
        self._stream.push(present if path else absent)

    def _read(self, name: str, folders: list[str]) -> None:
        if path := self._project.find(name, folders):
            self.open(path)
        elif posixpath.normpath(posixpath.join(folders[0], name)).startswith(("/", "../")):
            raise UnreadableError(
                "input outside folder",
                f"{self._open[-1]} inputs {name}, which is outside the paper's folder. "
                "Copy that file into the folder, or give the folder that holds both.",
            )
        else:
            self._stream.push([ABSENT, "{", *name[:200], "}"])


def _body_of(tokens: Tokens) -> Tokens:
    """A subfile is a document of its own, of which only the body counts."""
    begin, end = r"\begin{document}", r"\end{document}"
    if begin in tokens and end in tokens:
        return tokens[tokens.index(begin) + 1 : tokens.index(end)]
    return tokens
