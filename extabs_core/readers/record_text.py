"""The text in a record's cells, less what the tools that made the corpus left in it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from extabs_core.readers.latex.inline import convert_inline
from extabs_core.text.references import CITED
from extabs_core.text.sentences import is_caseless

_SAMPLE = 5_000
_SENTENCE_TAG = re.compile(r"</?S>")
# The corpus's converter stopped at a formula's first `]`, and left the rest of it as text.
_LOST_MATHS = re.compile(r"@xmath\d+(?:[^$@]{0,300}+\$ ?\]|[^@]{0,1500}?\\ \] \])?")
_FIGURE_OPTIONS = re.compile(r'(?:,title="[^"]{0,9}")?, ?(?:scaledwidth|width|height)=[\d.%]+ \]')
_SPACED_EMPHASIS = re.compile(r"(?<!\S)(?:_|\*(?! \d))(?!\S)")
_BOLD = re.compile(r"\*{2,3}([^\s*][^*]{0,600})\*{2,3}")
_ITALIC = re.compile(r"(?<![\w*])\*(\w[^*]{0,600})(?<! )\*(?!\w)")
_LINK = re.compile(r"\[([^\[\]]{1,300})\]\(https?://[^\s()]{1,300}\)")


def is_tokenized(texts: Iterable[str]) -> bool:
    """Whether this is the lower-cased, space-separated text of the arXiv and PubMed corpora."""
    sample = " ".join(text[:_SAMPLE] for text in islice(texts, 50))[:_SAMPLE]
    return is_caseless(sample) and (" ." in sample or "@x" in sample)


@dataclass(frozen=True)
class Cleaner:
    """Cleans the cells of one record, and counts what it removes."""

    tokenized: bool
    repairs: Counter[str] = field(default_factory=Counter)

    def paragraphs(self, texts: list[str]) -> list[str]:
        """Tokenized corpora break sentences in the wrong places, so their breaks are undone."""
        return [self.line(" ".join(texts))] if self.tokenized else list(map(self.line, texts))

    def line(self, text: str) -> str:
        if not self.tokenized:
            return convert_inline(self.without_corpus_tags(text))
        text = self.without_corpus_tags(" ".join(text.split()))
        return _SPACED_EMPHASIS.sub("", _FIGURE_OPTIONS.sub("", text))

    def without_corpus_tags(self, text: str) -> str:
        if "S>" in text:
            text = _SENTENCE_TAG.sub(" ", text)
        if "@x" in text:
            text, formulas = _LOST_MATHS.subn("[math]", text)
            self.repairs.update({"lost formula": formulas, "citation": text.count("@xcite")})
            text = text.replace("@xcite", CITED)
        return text


def without_markdown(text: str) -> str:
    """Submission forms take Markdown, so abstracts and titles come with some."""
    for markup in (_LINK, _BOLD, _ITALIC):
        text = markup.sub(r"\1", text)
    return text
