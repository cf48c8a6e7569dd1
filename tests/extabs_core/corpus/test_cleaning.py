import pytest

from extabs_core.corpus.cleaning import clean_body, fingerprint, unfit_for_training
from extabs_core.corpus.structure import Role
from extabs_core.settings.corpus import CleanSettings, TextSettings
from extabs_core.sources import document_from_text
from support.papers import body_of

PAPER = document_from_text(
    r"""## Introduction

Schrödinger™ showed $\alpha \le 0.05$ early [e.g., 3, 4].

## Outlook and more

It held.

## Acknowledgments

We thank the cat.

## Appendix A

The proof is short.
"""
)


def test_the_readable_form_keeps_maths_and_accents_and_drops_citations():
    body = clean_body(PAPER, TextSettings())
    assert body.sentences == ["Schrödinger™ showed α ≤ 0.05 early.", "It held."]
    assert body.part(Role.CONCLUSION) == ["It held."]


def test_the_marked_form_is_the_published_cleaning():
    body = clean_body(PAPER, TextSettings(form="marked"))
    assert body.sentences[0] == "Schrodinger showed [math] early."


def test_appendices_are_summarized_only_on_request():
    assert clean_body(PAPER, TextSettings(appendices=True)).sentences[-1] == "The proof is short."


@pytest.mark.parametrize(
    ("words", "abstract_words", "reason"),
    [
        (100, 10, None),
        (99, 10, "body too short"),
        (30_001, 10, "body too long"),
        (100, 9, "abstract too short"),
        (100, 1001, "abstract too long"),
    ],
)
def test_length_filters(words, abstract_words, reason):
    body, abstract = body_of("word " * words), ["word " * abstract_words]
    assert unfit_for_training(body, abstract, CleanSettings()) == reason


def test_a_retokenized_copy_has_the_same_fingerprint():
    original = fingerprint(body_of("Cats purr, too.", "Dogs bark."))
    assert fingerprint(body_of("cats purr , too . dogs bark .")) == original
    assert fingerprint(body_of("Cats purr, too.", "Dogs bite.")) != original


def test_citations_stay_on_request():
    assert clean_body(PAPER, TextSettings(citations=True)).sentences[0].endswith("[e.g., 3, 4].")


@pytest.mark.parametrize(
    ("text", "expected"), [("5±2", "5 2"), ("3×10", "3 10"), ("1°±.5", "1 .5"), ("1≠2", "1!=2")]
)
def test_the_marked_form_makes_up_no_value(text, expected):
    body = clean_body(document_from_text(f"It is {text} here."), TextSettings(form="marked"))
    assert body.sentences == [f"It is {expected} here."]
