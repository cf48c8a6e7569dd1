import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extabs_core.readers.plain import read_plain
from support.drafts import abstract, body, sections

PAPER = {
    "Introduction": ["Sea ice is thinning.", "Nobody knows how fast."],
    "Drift model": ["We follow floes."],
    "Conclusion": ["It thins fast."],
}
STYLES = {
    "bare": lambda number, title: title,
    "numbered": lambda number, title: f"{number} {title}",
    "dotted": lambda number, title: f"{number}. {title}",
    "roman": lambda number, title: f"{'I' * number}. {title}",
    "hashes": lambda number, title: f"## {title}",
    "underlined": lambda number, title: f"{title}\n{'-' * len(title)}",
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n\r\n"])
def test_each_style_of_heading_gives_the_same_paper(style, gap):
    parts = [
        f"{STYLES[style](number, title)}{gap}{' '.join(sentences)}"
        for number, (title, sentences) in enumerate(PAPER.items(), 1)
    ]
    front = ["Ice on the move", "Ada Lee, Polar Institute", "Abstract: We track ice."]
    draft = read_plain("\n\n".join([*front, *parts, f"References{gap}Lee, A. Floes. 2019."]))
    assert (draft.title, abstract(draft)) == ("Ice on the move", ["We track ice."])
    assert sections(draft) == PAPER


def test_capitals_are_headings_and_subheadings_are_left_out():
    draft = read_plain("1 DATA\nWe drill.\n1.1 Cores\nThey are long.\nFIELD WORK\nIt is cold.")
    assert sections(draft) == {
        "DATA": ["We drill.", "They are long."],
        "FIELD WORK": ["It is cold."],
    }


def test_a_structured_abstract_is_one_abstract():
    draft = read_plain(
        "Abstract\nBackground\nIce melts.\nResults\nSeas rise.\nIntroduction\nTowns flood."
    )
    assert abstract(draft) == ["Ice melts.", "Seas rise."]
    assert sections(draft) == {"Introduction": ["Towns flood."]}


@pytest.mark.parametrize("label", ["Abstract\n", "Abstract. ", "Keywords\n", "Highlights\n"])
def test_a_body_with_no_heading_survives_the_front_matter(label):
    assert body(read_plain(f"{label}Ice melts.\n\nSeas rise.\n\nTowns flood.")) == [
        "Seas rise.",
        "Towns flood.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Sea ice is thinning fast\n\nNobody knows why.",
        "sea ice is thinning\nnobody knows why .\nresults are mixed .",
        "We count.\n12 Floes drifted past the\nstation that day.",
        "We did so.\n\n1. Drill a core\n\n2. Weigh the core\n\nThen we left.",
        "We have proofs.\nAppendix B lists the\nSteps in full.",
        "We compared the\nresults\nof both runs.",
        "THE ICE MELTS\nAND THE SEA RISES\nAND TOWNS FLOOD.",
        "One line with no stop",
        "It is cold.\n# of floes is 12\nIt is dark.",
    ],
)
def test_prose_is_never_taken_for_a_title_or_a_heading(text):
    kept = " ".join(body(read_plain(text))).split()
    assert kept == [word for word in text.split() if word not in ("1.", "2.")]


def test_list_items_and_maths():
    draft = read_plain("We find:\n- thin ice\n- a rate of $\\alpha$\n\nThat is all.")
    assert body(draft, "marked") == ["We find:", "thin ice", "a rate of [math]", "That is all."]


SENTENCES = [
    "The results differ in 12 Arctic seas.",
    "See the abstract of each report for references.",
    "NASA and NOAA run a well-known survey.",
    "Appendix B lists the methods.",
]


@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=8), st.integers(30, 90))
def test_wrapping_changes_nothing(sentences, width):
    assert body(read_plain(textwrap.fill(" ".join(sentences), width))) == sentences
    assert body(read_plain("\n".join(sentences))) == sentences


@pytest.mark.parametrize("box", ["Highlights", "Funding", "Contents"])
def test_a_body_with_no_heading_survives_a_box_within_it(box):
    draft = read_plain(f"The ice melts.\n\n{box}\n\nThe seas rise.\n\nThe towns flood.")
    assert body(draft) == ["The ice melts.", "The seas rise.", "The towns flood."]
