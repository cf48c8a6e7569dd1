import json

import pytest

from extabs_core.document import Document
from extabs_core.errors import UnreadableError
from extabs_core.readers.assemble import assemble
from extabs_core.readers.records import read_record, to_record
from extabs_core.settings.reading import Columns
from support.data import plos, real
from support.sources import body, read


def document(row, **columns):
    return assemble(read_record(row, Columns(**columns)))


def words(record):
    return [" ".join(part) for part in (record["abstract_text"], *record["sections"])]


@pytest.mark.parametrize(
    "row",
    [
        {"sections": [["Ice melts.", "Seas rise."], ["We end."]], "section_names": ["A", "B"]},
        {"Sections": ["Ice melts. Seas rise.", "We end."], "Section Names": ["A", "B"]},
        {"sections": '[["Ice melts. Seas rise."], ["We end."]]', "section_names": "['A', 'B']"},
        {"sections": {"A": "Ice melts. Seas rise.", "B": "We end."}},
        {
            "fullText": {
                "section_name": ["A", "B"],
                "paragraphs": [["Ice melts. Seas rise."], ["We end."]],
            }
        },
        {
            "body_text": [
                {"section": "A", "text": "Ice melts."},
                {"section": "A", "text": "Seas rise."},
                {"heading": "B", "sentences": ["We end."]},
            ]
        },
    ],
)
def test_shapes_of_sections(row):
    record = to_record(document(row))
    assert record["section_names"] == ["A", "B"]
    assert record["sections"] == [["Ice melts.", "Seas rise."], ["We end."]]


def test_columns_can_be_mapped_and_the_rest_are_kept():
    row = {"Key": 7.0, "Paper": "Ice melts.", "gist": "It melts.", "text": "other", "tags": [1]}
    paper = document(row, id="key", text="paper", abstract="Gist")
    assert (paper.id, body(paper), paper.abstract[0].readable) == ("7", ["Ice melts."], "It melts.")
    assert paper.extra == {"text": "other", "tags": [1]}


def test_an_id_is_made_from_the_body_alone():
    rows = [{"text": "Ice melts."}, {"article": ["Ice melts."], "summary": "No."}, {"text": "Go."}]
    first, same, other = (document(row).id for row in rows)
    assert first == same != other


@pytest.mark.parametrize("wrap", [str, lambda text: [text]])
@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (r"$\textbf{FlowRL}$ gains 5% here.", "FlowRL gains 5% here."),
        ("One sentence\non two lines.", "One sentence on two lines."),
        (r"It costs \$5 or \$6.", "It costs $5 or $6."),
    ],
)
def test_every_word_is_kept(wrap, text, sentence):
    assert body(document({"text": wrap(text)})) == [sentence]


def test_markdown_leaves_an_abstract():
    abstract = "Abstract: We give **F**ast *new* [code](https://x.test/a) for A* and 2*3*4."
    paper = document({"text": "Ice melts.", "abstract": abstract})
    assert paper.abstract[0].readable == "We give Fast new code for A* and 2*3*4."


def test_the_arxiv_corpus_is_mended():
    row = {
        "article_text": ["another text ."],
        "abstract_text": ["<S> ice melts . seas </S>", "<S> rise . </S>"],
        "section_names": ["introduction"],
        "sections": [
            [
                "let @xmath12 , 1]$ ] hold ( @xcite , @xcite )",
                ", as lee et al .",
                "1996 do @xcite . it is _ new _ .",
            ]
        ],
    }
    paper = document(row)
    assert to_record(paper) == to_record(paper, markers=True)
    assert to_record(paper)["abstract_text"] == ["ice melts .", "seas rise ."]
    assert body(paper) == ["let [math] hold , as lee et al . 1996 do .", "it is new ."]
    assert (paper.extra, paper.repairs) == ({}, {"lost formula": 1, "citation": 3})


def test_too_few_section_names_give_a_warning():
    paper = document({"sections": [["Ice melts."], ["We end."]], "section_names": ["A"]})
    assert (len(paper.sections), len(paper.warnings)) == (2, 1)


def test_a_record_names_its_appendices_only_when_it_has_some():
    row = {"sections": [["Ice melts."], ["We prove."]], "section_names": ["A", "B"], "year": 2020}
    assert "appendices" not in to_record(document(row))
    record = to_record(document({**row, "appendices": [1]}))
    assert (record["appendices"], record["year"]) == ([1], 2020)
    assert to_record(document(record)) == record


@pytest.mark.parametrize("source", ["plos", "arxiv-sample/val.txt", "neurips/val.jsonl.gz"])
def test_a_printed_record_reads_back_as_the_same_text(source):
    papers = read(plos() if source == "plos" else real(source))
    records = [to_record(paper) for paper in papers if isinstance(paper, Document)]
    # Two dollar signs that a formula prints would be read again as another formula.
    records = [record for record in records if "$" not in str(record)]
    again = [to_record(document(json.loads(json.dumps(record)))) for record in records]
    assert len(records) > 10
    assert list(map(words, again)) == list(map(words, records))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("it is shown in @xcite .", "it is shown in prior work ."),
        ("it is shown in ( @xcite , @xcite ) .", "it is shown in prior work ."),
        ("@xcite found that stars form @xcite .", "prior work found that stars form ."),
        ("stars form ( see e.g. , @xcite ) and die .", "stars form and die ."),
        ("@xcite the stars form .", "the stars form ."),
        ("as in @xcitewe use [ 1 , 2 ] .", "as in prior work we use [ 1 , 2 ] ."),
    ],
)
def test_a_lost_citation_leaves_a_sentence(text, expected):
    assert body(document({"text": ["ice melts .", text]})) == ["ice melts .", expected]


@pytest.mark.parametrize(
    "cell",
    [
        """['Ice melts' "It's 'so' 'hot'"\n 'We end']""",
        """[array(['Ice melts', "It's 'so' 'hot'"], dtype=object)\n"""
        " array(['We end'], dtype='<U6')]",
        """[list(['Ice melts']) None list(["It's 'so' 'hot'", 'We end'])]""",
        """[{'text': 'Ice melts'}\n {'text': array(["It's 'so' 'hot'", 'We end'])}]""",
    ],
)
def test_a_list_as_numpy_prints_it(cell):
    assert body(document({"text": cell})) == ["Ice melts", "It's 'so' 'hot'", "We end"]


def test_a_list_that_numpy_shortened_is_refused():
    with pytest.raises(UnreadableError, match="Parquet"):
        document({"text": "['Ice melts.' ... 'We end.']"})


@pytest.mark.parametrize("blank", ["", None])
def test_a_blank_cell_does_not_give_way_to_another_column(blank):
    paper = document({"text": "Ice melts.", "abstract": blank, "summary": "For lay readers."})
    assert (paper.abstract, paper.extra) == ((), {"summary": "For lay readers."})
