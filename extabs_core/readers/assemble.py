"""From a reader's draft to a document: the steps that all formats share."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from extabs_core.document import Document, Section, Sentence
from extabs_core.errors import UnreadableError
from extabs_core.readers.draft import Draft, DraftSection
from extabs_core.readers.headings import classify, strip_numbering
from extabs_core.readers.length import too_long
from extabs_core.readers.limits import MAX_SENTENCES
from extabs_core.readers.repeats import repeated_positions
from extabs_core.text import markers
from extabs_core.text.citations import resolve_cited
from extabs_core.text.normalize import normalize
from extabs_core.text.sentences import iter_sentences

_WORD = re.compile(r"[^\W_]")
_SPAN_DELIMITER = re.compile(f"[{markers.OPEN}{markers.DIVIDE}{markers.CLOSE}]")
_MAIN_PART = re.compile(r"(?:introduction|conclu\w+|discussion)\b", re.IGNORECASE)


def assemble(draft: Draft) -> Document:
    """Raises UnreadableError where the body is empty or too long."""
    repairs = Counter(draft.repairs)
    paragraphs, kept, dropped = _sort_sections(draft)
    counter = count(1)
    abstract = _sentences(paragraphs, counter)
    sections = [
        Section(part.title, _sentences(part.paragraphs, counter), part.appendix) for part in kept
    ]
    sections, repeated = _without_repeat(abstract, sections)
    sections = [section for section in sections if section.sentences]
    if not sections:
        raise UnreadableError("empty body", _why_empty(bool(abstract), dropped))
    repairs.update({"dropped section": len(dropped), "repeated abstract": int(repeated)})
    return Document(
        id=normalize(draft.id),
        title=_one_line(draft.title),
        abstract=abstract,
        sections=tuple(sections),
        extra=draft.extra,
        repairs=dict(+repairs),
        warnings=(*draft.warnings, *_loss_warnings(kept, dropped)),
    )


def _sort_sections(draft: Draft) -> tuple[list[str], list[DraftSection], list[DraftSection]]:
    """The abstract's paragraphs, the sections to keep and the sections to drop."""
    abstract = draft.abstract
    kept: list[DraftSection] = []
    dropped: list[DraftSection] = []
    past_appendix_heading = False
    for section in draft.sections:
        title = strip_numbering(_one_line(section.title))
        role = classify(title)
        if role == "abstract" and not any(map(str.strip, abstract)):
            abstract = section.paragraphs
        elif role in ("abstract", "dropped"):
            dropped.append(replace(section, title=title))
        else:
            # A thesis may go on with its next chapter after an appendix.
            past_appendix_heading &= not _MAIN_PART.match(title)
            past_appendix_heading |= role == "appendix" and bool(kept)
            appendix = section.appendix or role == "appendix" or past_appendix_heading
            kept.append(DraftSection(title, section.paragraphs, appendix))
    return abstract, kept, dropped


def _sentences(paragraphs: Iterable[str], counter: Iterator[int]) -> tuple[Sentence, ...]:
    """A float or an equation that stands alone joins the sentence before it, or else the next."""
    groups: list[list[str]] = [[]]
    has_words = False
    for paragraph in paragraphs:
        for text in map(resolve_cited, iter_sentences(normalize(paragraph))):
            if next(counter) > MAX_SENTENCES:
                raise too_long()
            marked = markers.marked(text) if markers.OPEN in text else text
            if _WORD.search(markers.without_placeholders(marked) if "[" in marked else marked):
                if has_words:
                    groups.append([])
                has_words = True
            elif not _WORD.search(marked):
                continue
            groups[-1].append(text)
    sentences = (_both_forms(" ".join(group)) for group in groups)
    return tuple(sentence for sentence in sentences if sentence.readable)


def _both_forms(text: str) -> Sentence:
    if text.isascii() or not _SPAN_DELIMITER.search(text):
        return Sentence(text, text)
    return Sentence(_one_line(text), _SPAN_DELIMITER.sub("", markers.marked(text)))


def _one_line(text: str) -> str:
    return resolve_cited(normalize(_SPAN_DELIMITER.sub("", markers.readable(text))))


def _without_repeat(
    abstract: tuple[Sentence, ...], sections: list[Section]
) -> tuple[list[Section], bool]:
    body = [sentence for section in sections for sentence in section.sentences]
    repeated = repeated_positions(abstract, body)
    if not repeated:
        return sections, False
    places = count()
    return [
        replace(
            section, sentences=tuple(s for s in section.sentences if next(places) not in repeated)
        )
        for section in sections
    ], True


def _why_empty(has_abstract: bool, dropped: list[DraftSection]) -> str:
    parts = ["the abstract"] * has_abstract + [repr(section.title) for section in dropped[:3]]
    besides = f" besides {' and '.join(parts)}" if parts else ""
    return f"The document has no text{besides}. Give the paper's full text."


def _loss_warnings(kept: list[DraftSection], dropped: list[DraftSection]) -> Iterator[str]:
    """A missed heading can leave the body under `Keywords` or `References`."""
    if sum(map(_length, dropped)) > 2 * sum(map(_length, kept)):
        title = max(dropped, key=_length).title
        yield f"Most of the text is in sections that are left out, such as {title!r}."


def _length(section: DraftSection) -> int:
    return sum(map(len, section.paragraphs))
