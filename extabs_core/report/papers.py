"""Papers beside their summaries, where a summary's sentence leads to its evidence."""

from collections.abc import Sequence
from typing import NamedTuple

from extabs_core.corpus.cleaning import clean_body
from extabs_core.corpus.paper import Body
from extabs_core.document import Document
from extabs_core.report.page import page
from extabs_core.settings.corpus import TextSettings
from extabs_core.summarizing.summary import Summary


class _Shown(NamedTuple):
    title: str
    abstract: str
    sections: list[tuple[str, list[tuple[int, str]]]]
    summary: Summary


def papers_page(papers: Sequence[tuple[Document, Summary]], text: TextSettings) -> str:
    """`text` is the summarizer's, since evidence counts the sentences that those settings leave."""
    shown = [
        _Shown(
            document.title or document.id,
            " ".join(sentence.readable for sentence in document.abstract),
            _numbered(clean_body(document, text)),
            summary,
        )
        for document, summary in papers
    ]
    title = shown[0].title if len(shown) == 1 else f"{len(shown)} papers and their summaries"
    return page("papers", title, scripted=True, papers=shown)


def _numbered(body: Body) -> list[tuple[str, list[tuple[int, str]]]]:
    sections, start = [], 0
    for name, sentences in zip(body.section_names, body.sections, strict=True):
        sections.append((name, list(enumerate(sentences, start))))
        start += len(sentences)
    return sections
