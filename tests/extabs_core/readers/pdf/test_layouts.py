from itertools import product

import pytest

from extabs_core.readers.assemble import assemble
from extabs_core.readers.pdf import read_pdf
from support.drafts import abstract, body, sections
from support.pdfs import HEADING, SMALL, SUBHEADING, TITLE, Typesetter

SENTENCES = [
    f"The {thing} that we {verb} in the {place} is thinner than it was a decade before."
    for thing, verb, place in product(
        ("floe", "ridge", "sheet", "shelf", "crust"),
        ("drilled", "weighed", "tracked", "mapped"),
        ("north", "strait", "gulf", "basin", "sound", "fjord"),
    )
]
ABSTRACT = SENTENCES[:3]
PAPER = {
    "Introduction": SENTENCES[3:40],
    "Drift of floes": SENTENCES[40:90],
    "Conclusion": SENTENCES[90:118],
}
HEADINGS = {
    "arabic": lambda number, title: (f"{number} {title}", HEADING),
    "roman capitals": lambda number, title: (
        f"{'I' * number}. {title.upper()}",
        ("Times-Roman", 10),
    ),
    "unnumbered": lambda number, title: (title, ("Helvetica", 12)),
}


def typeset(*, heading="arabic", label="Abstract. ", **layout):
    page = Typesetter(**layout)
    page.wide("Thin Ice in Northern Seas", TITLE)
    page.wide("Ada Zebra and Bo Zebra, Zebra University")
    page.wide(label + " ".join(ABSTRACT))
    for number, (title, sentences) in enumerate(PAPER.items(), 1):
        text, font = HEADINGS[heading](number, title)
        page.flow(text, font)
        page.flow(" ".join(sentences[:15]))
        page.flow(f"{number}.1 Zebra details", SUBHEADING)
        page.flow(" ".join(sentences[15:]))
    return page, font


def assert_is_the_paper(draft):
    assert (draft.title, abstract(draft)) == ("Thin Ice in Northern Seas", ABSTRACT)
    found = [(title.capitalize(), sentences) for title, sentences in sections(draft).items()]
    assert found == list(PAPER.items())
    assert draft.warnings == []


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("shuffled", [False, True])
def test_sentences_stay_whole_past_tables_footnotes_heads_and_numbers(columns, shuffled):
    page, _ = typeset(columns=columns, furniture=True)
    assert_is_the_paper(read_pdf(page.pdf(shuffled=shuffled)))


@pytest.mark.parametrize("heading", HEADINGS)
@pytest.mark.parametrize("label", ["Abstract: ", ""])
def test_each_style_of_heading_and_abstract(heading, label):
    page, _ = typeset(columns=2, heading=heading, label=label)
    assert_is_the_paper(read_pdf(page.pdf()))


def test_references_go_and_what_follows_them_is_an_appendix():
    page, font = typeset(columns=2)
    page.flow("References", font)
    page.flow("Ada Zebra. 2019. On the stripes that we all have. Zebra Press.")
    page.flow("A Extra cores", font)
    page.flow(SENTENCES[-1])
    *main, last = assemble(read_pdf(page.pdf())).sections
    assert [(s.title, s.appendix) for s in main] == [(title, False) for title in PAPER]
    assert (last.title, last.appendix, len(last.sentences)) == ("Extra cores", True, 1)


def test_references_with_no_heading_go_too():
    page, _ = typeset(columns=2)
    page.flow("[1] A. Zebra, On the stripes that we all have and why, Zebra Press (2019).")
    assert_is_the_paper(read_pdf(page.pdf()))


def test_a_section_in_small_print_is_no_footnote():
    page, font = typeset()
    page.flow("4 Methods", font)
    page.flow(" ".join(SENTENCES[-2:]), SMALL)
    assert sections(read_pdf(page.pdf()))["Methods"] == SENTENCES[-2:]


def test_a_text_with_no_title_or_headings_is_all_body():
    page = Typesetter()
    page.flow(" ".join(SENTENCES))
    assert body(read_pdf(page.pdf())) == SENTENCES
