"""Terms and acronyms of the glossaries, acronym and acro packages."""

import re
from collections.abc import Callable
from functools import partial

from extabs_core.readers.latex.stream import Stream, Tokens, commands, split

_FORMS = {
    "first": "gls glspl ac acp cgls",
    "short": "acrshort acrshortpl acs acsp glsentryshort glsxtrshort glstext glsname glsentrytext",
    "long": "acrlong acrlongpl acl aclp glsentrylong glsxtrlong",
    "full": "acrfull acrfullpl acf acfp glsfirst glsxtrfull",
}
_PLURAL = re.compile(r"pl?$", re.IGNORECASE)


class Glossary:
    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._entries: dict[str, tuple[Tokens, Tokens]] = {}
        self._used: set[str] = set()
        self.definers: dict[str, Callable[[], object]] = {
            **dict.fromkeys(commands("newacronym newabbreviation"), self._define_in_order),
            **dict.fromkeys(commands("acro acrodef newacro"), self._define_by_short_form),
            **dict.fromkeys(commands("newglossaryentry DeclareAcronym"), self._define_by_fields),
        }
        self.handlers = self.definers | dict.fromkeys(
            commands("glsresetall acresetall"), self._used.clear
        )
        for form, names in _FORMS.items():
            for name in names.split():
                for spelling in (name, name.capitalize()):
                    self.handlers[f"\\{spelling}"] = partial(self._use, form, spelling)

    def _define_in_order(self) -> None:
        self._stream.options()
        key = self._stream.name()
        self._entries[key] = (self._stream.argument(), self._stream.argument())

    def _define_by_short_form(self) -> None:
        key = self._stream.name()
        self._entries[key] = (self._stream.optional() or split(key), self._stream.argument())

    def _define_by_fields(self) -> None:
        key, source = self._stream.name(), Stream(self._stream.argument())
        fields = {}
        while source:
            field = "".join(source.until(("=",))).strip()
            source.skip_spaces()
            fields[field] = source.until((",",))
        short = fields.get("short") or fields.get("text") or fields.get("name") or split(key)
        self._entries[key] = (short, fields.get("long", []))

    def _use(self, form: str, command: str) -> None:
        """As on the page, an acronym's first use spells it out."""
        self._stream.options()
        key = self._stream.name()
        short, long = self._entries.get(key, (split(key), []))
        plural = ["s"] if _PLURAL.search(command) else []
        if form == "first":
            form = "short" if key in self._used else "full"
            self._used.add(key)
        term = [*(short if form == "short" or not long else long), *plural]
        if form == "full" and long:
            term += [" ", "(", *short, *plural, ")"]
        if command[0].isupper() and term and term[0].isalpha():
            term[0] = term[0][0].upper() + term[0][1:]
        self._stream.push(["{", *term, "}"])
