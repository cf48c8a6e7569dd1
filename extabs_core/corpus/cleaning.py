"""From a document to what summarizers see, the same way in training and in use."""

import hashlib
import re
import string
import unicodedata
from collections.abc import Iterable

from extabs_core.corpus.paper import Body, count_words
from extabs_core.document import Document, Sentence
from extabs_core.errors import UnreadableError
from extabs_core.settings.corpus import CleanSettings, TextSettings
from extabs_core.text.citations import strip_citations

NOT_LATIN = "Most of it is not in the Latin script, and extabs knows only English."

_NOT_WORDS = (string.punctuation + string.whitespace).encode()
_WORD = re.compile(r"\w")
_LETTER = re.compile(r"[^\W\d_]")
_LATIN_LETTER = re.compile(r"[A-Za-z]")
_STRAY = re.compile(r"[^A-Za-z0-9\s.,;:!?'\"()\[\]%&/+=<>-]+")
_BETWEEN_NUMBERS = re.compile(rf"(?<=[0-9]){_STRAY.pattern}(?=\.?[0-9])")  # 5±2 is not 52.
_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—−", "''\"\"---")
_LANGUAGE_SAMPLE = 20_000


def clean_paper(
    document: Document, settings: TextSettings, *, for_training: bool = True
) -> tuple[Body, list[str]]:
    """A document's body and abstract. To be trained or scored on, it needs both, in English."""
    abstract = in_form(document.abstract, settings)
    if for_training and not is_latin(document):
        raise UnreadableError("not English", NOT_LATIN)
    if for_training and not abstract:
        raise UnreadableError(
            "no abstract", "It has no abstract to learn from or to score against."
        )
    return clean_body(document, settings), abstract


def clean_body(document: Document, settings: TextSettings) -> Body:
    wanted = [part for part in document.sections if settings.appendices or not part.appendix]
    tidy = str if settings.citations else strip_citations
    cleaned = [
        (section.title, _worded(map(tidy, in_form(section.sentences, settings))))
        for section in wanted or document.sections
    ]
    kept = [(name, sentences) for name, sentences in cleaned if sentences]
    if not kept:
        raise UnreadableError("empty body", "No text is left of it after cleaning.")
    return Body(document.title, [name for name, _ in kept], [sentences for _, sentences in kept])


def in_form(sentences: Iterable[Sentence], settings: TextSettings) -> list[str]:
    if settings.form == "readable":
        return [sentence.readable for sentence in sentences]
    return _worded(_latin_only(sentence.marked) for sentence in sentences)


def is_latin(document: Document) -> bool:
    """ROUGE sees only Latin letters, so text in another script scores zero."""
    sentences = (sentence.marked for part in document.sections for sentence in part.sentences)
    sample = " ".join(sentences)[:_LANGUAGE_SAMPLE]
    return sample.isascii() or 2 * len(_LATIN_LETTER.findall(sample)) >= len(
        _LETTER.findall(sample)
    )


def unfit_for_training(body: Body, abstract: Iterable[str], settings: CleanSettings) -> str | None:
    """The length filter that a paper fails, if any."""
    words, abstract_words = count_words(body.sentences), count_words(abstract)
    failed = {
        "body too short": words < settings.min_words,
        "body too long": words > settings.max_words,
        "abstract too short": abstract_words < settings.min_abstract_words,
        "abstract too long": abstract_words > settings.max_abstract_words,
    }
    return next((reason for reason, fails in failed.items() if fails), None)


def fingerprint(body: Body) -> str:
    """The same for two copies of a paper that differ only in case, spacing or punctuation."""
    letters = " ".join(body.sentences).lower().encode().translate(None, _NOT_WORDS)
    return hashlib.sha256(letters).hexdigest()[:24]


def _worded(sentences: Iterable[str]) -> list[str]:
    return [sentence for sentence in sentences if _WORD.search(sentence)]


def _latin_only(sentence: str) -> str:
    # Decomposing first keeps the letter of `ö` and drops only its accent.
    plain = sentence.translate(_PLAIN_PUNCTUATION).replace("≠", "!=")
    decomposed = _BETWEEN_NUMBERS.sub(" ", unicodedata.normalize("NFD", plain))
    return " ".join(_STRAY.sub("", decomposed).split())
