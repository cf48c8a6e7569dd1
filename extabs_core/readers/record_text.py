"""The text in a record's cells, less what the tools that made the corpus left in it."""

import re
from collections import Counter
from dataclasses import dataclass, field

from extabs_core.readers.latex.inline import convert_inline
from extabs_core.text.sentences import is_caseless

_SAMPLE = 5_000
_SENTENCE_TAG = re.compile(r"</?S>")
_LOST_MATHS = re.compile(r"@xmath\d+(?: ?\$ \])?")
_CITATIONS = r"@xcite(?:[ ,;-]{0,6}(?:and )?@xcite){0,50}"
_LOST_CITATION = re.compile(
    rf" ?[(\[] ?(?:(?:e\.g\.|see|cf \.|refs? \.|also|,) ){{0,4}}{_CITATIONS} ?[)\]]"
    rf"| ?{_CITATIONS}(?=\W|$)|@xcite"
)
_SPACED_EMPHASIS = re.compile(r"(?<!\S)([_*]) (\w[^_*]{0,200}?) \1(?!\S)")
_EMPHASIS = re.compile(
    r"\*{2,3}([^\s*][^*]{0,300})\*{2,3}|(?<![\w*])\*(\w[^*]{0,300})(?<! )\*(?!\w)"
)
_LINK = re.compile(r"\[([^\[\]]{1,300})\]\(https?://[^\s()]{1,300}\)")


def is_tokenized(texts: list[str]) -> bool:
    """Whether this is the lower-cased, space-separated text of the arXiv and PubMed corpora."""
    sample = " ".join(text[:_SAMPLE] for text in texts[:50])[:_SAMPLE]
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
        return _SPACED_EMPHASIS.sub(r"\2", self.without_corpus_tags(" ".join(text.split())))

    def without_corpus_tags(self, text: str) -> str:
        if "S>" in text:
            text = _SENTENCE_TAG.sub(" ", text)
        if "@x" in text:
            text, formulas = _LOST_MATHS.subn("[math]", text)
            text, citations = _LOST_CITATION.subn("", text)
            self.repairs.update({"lost formula": formulas, "citation": citations})
        return text


def without_markdown(text: str) -> str:
    """Submission forms take Markdown, so abstracts and titles come with some."""
    return _EMPHASIS.sub(r"\1\2", _LINK.sub(r"\1", text))
