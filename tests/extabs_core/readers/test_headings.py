import pytest

from extabs_core.readers.headings import classify, strip_numbering

TITLES = {
    "abstract": ["ABSTRACT", "Abstract:", "1. Abstract"],
    "appendix": ["Appendix A: Proofs", "Appendices", "7 Supplementary Material"],
    "body": [
        "Summary",
        "Reference frames",
        "Abstract algebra",
        "Contributions",
        "Funding gaps",
        "",
    ],
    "dropped": [
        *("VII. References", "Acknowledgements", "Acknowledgments and Disclosure of Funding"),
        *("NeurIPS Paper Checklist", "Authors' contributions", "Plain-language summary"),
        *("Author Summary", "Key words", "Data availability statement", "Conflict of Interest"),
    ],
}


@pytest.mark.parametrize(("role", "title"), [(r, t) for r in TITLES for t in TITLES[r]])
def test_classify(role, title):
    assert classify(title) == role


@pytest.mark.parametrize(
    "number", ["2", "2.", "2.1", "IV.", "II", "A.", "B.2", "Chapter 3:", "§ 4"]
)
def test_numbering_goes(number):
    assert strip_numbering(f"{number} Data") == "Data"


@pytest.mark.parametrize(
    "title", ["A Model", "3D Printing", "E. coli growth", "2020 in review", "3"]
)
def test_words_of_the_title_stay(title):
    assert strip_numbering(title) == title
