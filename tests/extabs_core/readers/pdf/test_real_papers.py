import pytest

from extabs_core.readers.assemble import assemble
from extabs_core.readers.pdf import read_pdf
from support.data import real

NUMBERED_SECTIONS = {"2020.acl-main.207": 8, "N18-3011": 6, "P07-1088": 5, "P14-1059": 8}


@pytest.mark.parametrize("name", NUMBERED_SECTIONS)
def test_a_two_column_paper_gives_its_parts_in_whole_sentences(name):
    paper = assemble(read_pdf((real("pdf") / f"{name}.pdf").read_bytes()))
    main = [section for section in paper.sections if not section.appendix]
    assert paper.title
    assert len(paper.abstract) >= 3
    assert len(main) == NUMBERED_SECTIONS[name]
    assert main[0].title == "Introduction"
    assert main[-1].title.startswith("Conclusion")
    sentences = [sentence.readable for section in main for sentence in section.sentences]
    whole = [text for text in sentences if text[0].isupper() and text[-1] in ".?:”)"]
    assert len(whole) > 0.9 * len(sentences)
    assert not any("Proceedings of" in text for text in sentences)
