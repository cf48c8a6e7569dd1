"""Markdown: CommonMark with tables, YAML front matter, LaTeX maths and Pandoc's citations."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from itertools import pairwise
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.token import Token

from extabs_core.readers.draft import Draft
from extabs_core.readers.latex import crossrefs
from extabs_core.readers.latex.inline import convert_inline
from extabs_core.readers.outline import CAPTION, Block, Heading, is_prose, is_well_known, outline
from extabs_core.readers.wrapping import Unwrapper
from extabs_core.text.markers import SPAN, span
from extabs_core.text.references import CITED

# Blocks are parsed first and their text later, so that maths is converted outside code only.
_BLOCKS = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable("inline")
_INLINE = MarkdownIt("commonmark").enable("strikethrough")

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n([\w#].*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_DISPLAY_MATHS = re.compile(r"^ *(\$\$|\\\[) *\n(?:[^\n$`]+\n){1,40}? *(?:\$\$|\\\]) *$", re.M)
_CODE_SPAN = re.compile(r"(`[^`]+`)")
_ESCAPED_BRACKETS = re.compile(r"\\\[([\w ,.;&–-]+)\\\]")
_MATHS_OR_NOTE = re.compile(
    rf"(?P<maths>{SPAN.pattern})| ?(?P<citation>\[[^][@]{{0,40}}(?<!\w)@[^][]+\])(?!\()"
    r"| ?\[\^[\w-]+\](?!\()| ?\{(?:#|\.[A-Za-z])[^{}]*\}"
)
_CROSS_REFERENCE = re.compile(r"\[-?@(fig|tbl|eq|sec)[:-][^][]*\]", re.IGNORECASE)
_FOOTNOTE = re.compile(r"\[\^[\w-]+\]:")
_PUNCTUATION = re.compile(r"[*_`~<\[\]\\&]")
_HTML_HEADING = re.compile(r"<h([1-6])\b[^<>]*>(.*?)</h", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"<[^<>]*>")


def read_markdown(text: str) -> Draft:
    fields, body = _front_matter("\n".join(text.splitlines()))
    reader = _Reader(body)
    draft = outline(reader.blocks(), title=reader.words(str(fields.get("title") or "")))
    if abstract := fields.get("abstract"):
        draft.abstract = [reader.words(paragraph) for paragraph in str(abstract).split("\n\n")]
    draft.repairs += reader.repairs
    return draft


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    if not (block := _FRONT_MATTER.match(text)):
        return {}, text
    try:
        fields = yaml.load(block[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):  # Often a title with a colon and no quotes.
        fields = dict(re.findall(r"^(\w+): +(.+)", block[1], re.MULTILINE)) or None
    if not isinstance(fields, dict):
        return {}, text
    strings = {key.lower(): value for key, value in fields.items() if isinstance(value, str)}
    return strings, text[block.end() :]


class _Reader:
    def __init__(self, body: str) -> None:
        # On one line, a formula's `-` or `=` cannot start a list or underline a heading.
        self._body = _DISPLAY_MATHS.sub(lambda maths: maths[0].replace("\n", " "), body)
        self._unwrapper = Unwrapper(body)
        self._links: dict[str, Any] = {}
        self.repairs: Counter[str] = Counter()

    def blocks(self) -> Iterator[Block]:
        for opener, token in pairwise([Token("", "", 0), *_BLOCKS.parse(self._body, self._links)]):
            if opener.type == "heading_open":
                yield self._heading(opener, self.words(token.content))
            elif opener.type == "paragraph_open":
                yield from self._paragraph(token.content)
            elif token.type == "table_open":
                yield span("table")
            elif token.type == "html_block":
                yield from self._html(token.content)
            elif token.type == "fence" and token.info == "math":
                yield convert_inline(f"$${token.content}$$")
            elif token.type in ("fence", "code_block"):
                self.repairs["code block"] += 1

    def words(self, source: str) -> str:
        """Inline Markdown as the text that it shows."""
        pieces = _CODE_SPAN.split(source)
        pieces[::2] = map(_convert_maths, pieces[::2])
        [inline] = _INLINE.parseInline("".join(pieces), self._links)
        return self._unwrapper.unwrap("".join(map(_shown, inline.children or ()))).strip()

    def _heading(self, opener: Token, text: str) -> Block:
        """A rule typed right under a paragraph makes it a heading that nobody meant."""
        if opener.markup == "-" and is_prose(text) and not text.endswith("?"):
            return text
        return Heading(int(opener.tag[1]), text)

    def _paragraph(self, source: str) -> Iterator[Block]:
        text = self.words(source)
        if _FOOTNOTE.match(source):
            self.repairs["footnote"] += 1
        elif CAPTION.match(text.removeprefix(span("graph")).lstrip()):
            self.repairs["caption"] += 1
            yield from [span("graph")] * text.startswith(span("graph"))
        elif source.startswith(("**", "__")) and is_well_known(text):
            yield Heading(6, text)
        elif text:
            yield text

    def _html(self, html: str) -> Iterator[Block]:
        tags = set(re.findall(r"<(!--|\w+)", html.lower()))
        text = unescape(" ".join(_TAG.sub("", html).split()))
        if heading := _HTML_HEADING.match(html.lstrip()):
            yield Heading(int(heading[1]), self.words(heading[2]))
            yield from self._paragraph(_TAG.sub("", f"<{html.lstrip()[heading.end() :]}").strip())
        elif "table" in tags:
            yield span("table")
        elif tags & {"img", "figure", "svg"}:
            yield span("graph")
        elif is_prose(text) and not tags & {"!--", "script", "style", "pre"}:
            yield from self._paragraph(text)
        else:
            self.repairs["html block"] += 1


def _convert_maths(source: str) -> str:
    """Maths comes first, so that nothing in it is taken for an attribute or a citation."""
    text = convert_inline(_ESCAPED_BRACKETS.sub(r"&#91;\1&#93;", source))
    text = crossrefs.resolve(_CROSS_REFERENCE.sub(_as_in_latex, text), {}, Counter())
    return _MATHS_OR_NOTE.sub(_stand_in, text)


def _as_in_latex(label: re.Match[str]) -> str:
    return crossrefs.mark(r"\cref", label[1].lower().replace("tbl", "tab"))


def _stand_in(found: re.Match[str]) -> str:
    if found["maths"]:  # Escaped, so that Markdown does not read `a*b*c` as emphasis.
        return _PUNCTUATION.sub(r"\\\g<0>", found[0])
    return f" {CITED}" if found["citation"] else ""


def _shown(token: Token) -> str:
    if token.type == "image" or (token.type == "html_inline" and token.content.startswith("<img")):
        return span("graph")
    if token.type == "html_inline":
        return " " if token.content.startswith("<br") else ""
    return "\n" if token.type.endswith("break") else token.content
