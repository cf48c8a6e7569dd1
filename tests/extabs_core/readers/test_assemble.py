import pytest

from extabs_core.document import Sentence
from extabs_core.errors import UnreadableError
from extabs_core.readers.assemble import assemble
from extabs_core.readers.draft import Draft, DraftSection
from extabs_core.readers.limits import MAX_SENTENCES
from extabs_core.text.markers import span
from support.sources import body


def document(sections, abstract=()):
    parts = [DraftSection(title, text.split("|")) for title, text in sections.items()]
    return assemble(Draft(abstract=list(abstract), sections=parts))


def test_both_forms_break_at_the_same_places():
    text = f"Let {span('math', 'α ≤ 0.05')} hold. It does.|{span('graph')}|* * *"
    assert document({"": text}).sections[0].sentences == (
        Sentence("Let α ≤ 0.05 hold.", "Let [math] hold."),
        Sentence("It does.", "It does. [graph]"),
    )


def test_headings_give_each_section_its_role():
    titles = ["Plain language summary", "Abstract", "1 Results", "References", "Appendix", "Proofs"]
    paper = document({title: f"Under {title}." for title in titles})
    assert [sentence.readable for sentence in paper.abstract] == ["Under Abstract."]
    assert [(section.title, section.appendix) for section in paper.sections] == [
        ("Results", False),
        ("Appendix", True),
        ("Proofs", True),
    ]
    assert paper.repairs == {"dropped section": 2}


def test_a_conclusion_after_an_appendix_is_body():
    paper = document({"Methods": "We mix.", "Appendix": "We prove.", "Conclusions": "We end."})
    assert [section.appendix for section in paper.sections] == [False, True, False]


def test_a_repeat_of_the_abstract_is_removed_and_counted():
    paper = document({"A": "ICE melts. Seas rise!", "B": "We dig."}, ["Ice melts. Seas rise."])
    assert body(paper) == ["We dig."]
    assert paper.repairs == {"repeated abstract": 1}


@pytest.mark.parametrize("abstract", ["Ice melts. Seas rise.", "Ice melts.", "Ice melts. We end."])
def test_shared_sentences_stay(abstract):
    paper = document({"": "We dig. Ice melts. We wait. We look. We end."}, [abstract])
    assert len(body(paper)) == 5


def test_text_lost_under_a_dropped_heading_is_reported():
    paper = document({"": "A title.", "Keywords": "The whole paper is here. " * 9})
    assert "'Keywords'" in paper.warnings[0]


@pytest.mark.parametrize(
    ("sections", "reason"),
    [
        ({"Results": " ", "References": "Lee 2020."}, "empty body"),
        ({"Results": span("table")}, "empty body"),
        ({"Results": "It is. " * (MAX_SENTENCES + 1)}, "too long"),
    ],
)
def test_refusals(sections, reason):
    with pytest.raises(UnreadableError) as refusal:
        document(sections)
    assert refusal.value.reason == reason
