import re

import pytest

from extabs_core.errors import UnreadableError
from extabs_core.readers.assemble import assemble
from extabs_core.readers.jats import read_jats
from extabs_core.readers.records import to_record
from support.data import plos
from support.sources import body, read

ARTICLE = """<?xml version="1.0"?>
<article><front><article-meta>
  <article-id pub-id-type="doi">10.1/x</article-id>
  <title-group><article-title>On <italic>ice</italic></article-title></title-group>
  <abstract abstract-type="summary"><p>For lay readers.</p></abstract>
  <abstract><sec><title>Aim</title><p>We ask.</p></sec><sec><title>End</title><p>We know.</p></sec>
  </abstract>
</article-meta></front>
<body><p>We open.</p>
  <sec><label>1</label><title>Methods</title><p>We dig</p>
    <sec><title>Depth</title><p>We go deep.</p></sec>
    <sec><title>Acknowledgments</title><p>Thanks.</p></sec></sec></body>
<back><ack><p>Thanks.</p></ack><app-group><app><title>Proofs</title><p>We prove.</p></app>
</app-group>
</back><sub-article><body><p>A review.</p></body></sub-article></article>"""


def paragraph(xml, doctype=""):
    xml = re.sub(r"@(.*?)@", r'<xref ref-type="bibr">\1</xref>', xml)
    draft = read_jats(f"{doctype}<article><body><p>{xml}</p></body></article>")
    return assemble(draft).sections[0].sentences[0]


def test_structure():
    assert to_record(assemble(read_jats(ARTICLE))) == {
        "article_id": "10.1/x",
        "title": "On ice",
        "abstract_text": ["We ask.", "We know."],
        "section_names": ["", "Methods", "Proofs"],
        "sections": [["We open."], ["We dig", "We go deep."], ["We prove."]],
        "appendices": [2],
    }


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        ("Ice melts [@1@, @3@–@5@].", "Ice melts."),
        ("Ice @[1]@, @[2]@, and snow melt @[3]@–@[5]@.", "Ice, and snow melt."),
        ("Ice melts<sup>@1@,@2@</sup> fast.", "Ice melts fast."),
        ("Ice melts (e.g., @Lee 2001@; @Wu et al. 2003@) fast.", "Ice melts fast."),
        ("@Lee (2001)@ saw it, as in @[3]@.", "Lee (2001) saw it, as in [3]."),
        ("It is based on @[3]@.", "It is based on [3]."),
        ("@[3]@ saw it.", "[3] saw it."),
        ("CO<sub>2</sub> fell 10<sup>−3</sup> on the 2<sup>nd</sup>.", "CO2 fell 10⁻³ on the 2nd."),
    ],
)
def test_prose(xml, expected):
    assert paragraph(xml).readable == expected


@pytest.mark.parametrize(
    ("xml", "readable", "marked"),
    [
        (
            '<inline-formula><m:math xmlns:m="urn:m"><m:msup><m:mi>x</m:mi> <m:mn>2</m:mn></m:msup>'
            "<m:mo>=</m:mo><m:mfrac><m:mn>1</m:mn><m:mi>n</m:mi></m:mfrac></m:math></inline-formula>",
            "So x² = 1/n holds.",
            "So [math] holds.",
        ),
        (
            r"<disp-formula><label>1</label><tex-math>$$\alpha$$</tex-math></disp-formula>",
            "So α holds.",
            "So [equation] holds.",
        ),
        (
            "<inline-formula><inline-graphic/></inline-formula>",
            "So [math] holds.",
            "So [math] holds.",
        ),
        ("<fig><caption><p>A cat.</p></caption></fig>", "So holds.", "So [graph] holds."),
        ("<table-wrap><table><td>1</td></table></table-wrap>", "So holds.", "So [table] holds."),
    ],
)
def test_spans(xml, readable, marked):
    assert paragraph(f"So {xml} holds.") == (readable, marked)


def test_no_outside_entity_is_loaded(tmp_path):
    (tmp_path / "other.txt").write_text("outside")
    (tmp_path / "other.dtd").write_text('<!ENTITY b "outside">')
    folder = tmp_path.as_uri()
    doctype = (
        f'<!DOCTYPE article SYSTEM "{folder}/other.dtd" [<!ENTITY a SYSTEM "{folder}/other.txt">]>'
    )
    assert paragraph("So &alpha; &a; &b;.", doctype).readable == "So α [missing] [missing]."


@pytest.mark.parametrize(
    ("xml", "reason"), [("<article>", "malformed XML"), ("<TEI/>", "not JATS")]
)
def test_refusals(xml, reason):
    with pytest.raises(UnreadableError) as refusal:
        read_jats(xml)
    assert refusal.value.reason == reason


def test_real_articles():
    papers = read(plos())
    sentences = [sentence for paper in papers for sentence in body(paper)]
    debris = [text for text in sentences if re.search(r"[(\[][ ,;–-]*[)\]]|,[,.]| [,.]$", text)]
    assert len({paper.id for paper in papers}) == 122
    assert sum(bool(paper.abstract) for paper in papers) == 103
    assert len(debris) < len(sentences) / 500
