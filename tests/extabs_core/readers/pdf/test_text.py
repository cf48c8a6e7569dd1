import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from extabs_core.errors import UnreadableError
from extabs_core.readers.pdf import read_pdf
from support.drafts import body
from support.pdfs import BODY, HEIGHT, WIDTH, Typesetter, drawn

LINE = "We drilled the ice in the north of the strait and found that it was"


def lines(*texts):
    def draw(canvas):
        for number, text in enumerate(texts):
            canvas.drawString(60, 400 - 12 * number, text)

    return draw


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, WIDTH, HEIGHT)


def written(*parts):
    """One line from (text, font, rise) parts, below a line of plain prose."""

    def draw(canvas):
        lines(f"{LINE} thin.")(canvas)
        text = canvas.beginText(60, 388)
        for words, font, rise in parts:
            text.setFont(*font)
            text.setRise(rise)
            text.textOut(words)
        canvas.drawText(text)

    return body(read_pdf(drawn(draw)))[1:]


def test_a_line_end_hyphen_stays_only_in_a_compound():
    pdf = drawn(lines(f"{LINE} un-", f"usually flat. {LINE} wind-", "driven."))
    assert body(read_pdf(pdf)) == [f"{LINE} unusually flat.", f"{LINE} wind-driven."]


def test_an_accent_drawn_over_a_letter_joins_it():
    def draw(canvas):
        lines("Schrodinger said that the ice is thin.")(canvas)
        canvas.drawString(61 + canvas.stringWidth("Schr", *BODY), 400, "¨")

    assert body(read_pdf(drawn(draw))) == ["Schrödinger said that the ice is thin."]


def test_a_note_mark_goes_and_a_power_stays():
    small = ("Times-Roman", 7)
    parts = [("It is thin", BODY, 0), ("3", small, 4), (" on each m", BODY, 0), ("2", small, 4)]
    assert written(*parts, (" of sea.", BODY, 0)) == ["It is thin on each m² of sea."]


@pytest.mark.parametrize(
    ("lead", "rest", "expected"),
    [
        ("Data. ", "We use the cores.", "We use the cores."),
        ("Floe ", "is the name of our model.", "Floe is the name of our model."),
    ],
)
def test_a_bold_lead_goes_only_where_it_is_a_heading(lead, rest, expected):
    assert written((lead, ("Times-Bold", 10), 0), (rest, BODY, 0)) == [expected]


def test_a_displayed_equation_stays_in_its_sentence():
    def draw(canvas):
        lines(LINE, "given by")(canvas)
        canvas.drawString(180, 366, "h = a + 2 t")
        canvas.drawString(60, 344, "where t is the time.")

    assert body(read_pdf(drawn(draw)), "marked") == [
        f"{LINE} given by [equation] where t is the time."
    ]


def test_a_numbered_equation_does_not_take_its_paragraph_along():
    def draw(canvas):
        lines(LINE, "given by the rule:")(canvas)
        canvas.drawString(200, 376, "h = a + 2 t        (1)")

    assert body(read_pdf(drawn(draw)), "marked") == [f"{LINE} given by the rule: [equation]"]


def test_a_stamp_up_the_margin_is_left_out():
    def draw(canvas):
        lines(f"{LINE} thin.")(canvas)
        canvas.rotate(90)
        canvas.drawString(100, -30, "This is a preprint of the work.")

    assert body(read_pdf(drawn(draw))) == [f"{LINE} thin."]


def locked():
    page = Typesetter()
    page.flow(LINE)
    return page.pdf(encrypt="secret")


@pytest.mark.parametrize(
    ("data", "reason", "advice"),
    [
        (drawn(scan, scan), "scanned PDF", "OCR"),
        (drawn(lines("$%& '() *+, #!$ %&' ()*")), "garbled PDF", "OCR"),
        (locked(), "locked PDF", "password"),
        (drawn(lines(LINE))[:300], "damaged PDF", "damaged"),
        (b"<html>Not found</html>", "damaged PDF", "not a PDF"),
        (b"", "damaged PDF", "not a PDF"),
    ],
    ids=["scanned", "garbled", "locked", "cut short", "html", "empty"],
)
def test_an_unreadable_file_says_why(data, reason, advice):
    with pytest.raises(UnreadableError, match=advice) as raised:
        read_pdf(data)
    assert raised.value.reason == reason


def test_a_book_past_the_limit_is_refused():
    page = lines(*["Ice melts. " * 10] * 15)
    with pytest.raises(UnreadableError, match="50,000 sentences"):
        read_pdf(drawn(*[page] * 401))


def test_scanned_pages_among_others_are_reported():
    [warning] = read_pdf(drawn(lines(f"{LINE} thin."), scan)).warnings
    assert warning.startswith("1 of the PDF's 2 pages are scanned")


def test_a_reading_that_drops_most_of_the_text_says_so():
    pdf = drawn(lines(f"{LINE} thin."), lines(*["Depth            Mass            Salt"] * 20))
    [warning] = read_pdf(pdf).warnings
    assert "was read as prose" in warning


def test_a_letter_of_maths_beyond_16_bits_is_kept():
    mapping = b"1 beginbfchar <51> <D835DEFC> endbfchar"
    cmap = b"begincmap 1 begincodespacerange <00> <FF> endcodespacerange %s endcmap" % mapping
    text = b"BT /F 10 Tf 60 400 Td (%s thin when Q = 0.05 held.) Tj ET" % LINE.encode()
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 500]/Contents 4 0 R/Resources<</Font<</F"
        b"<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/ToUnicode 5 0 R>>>>>>>>",
        *(b"<</Length %d>>stream\n%s\nendstream" % (len(one), one) for one in (text, cmap)),
    ]
    numbered = b"".join(b"%d 0 obj\n%s\nendobj\n" % one for one in enumerate(objects, start=1))
    pdf = b"%PDF-1.4\n" + numbered + b"trailer<</Root 1 0 R>>\n%%EOF"
    assert body(read_pdf(pdf)) == [f"{LINE} thin when α = 0.05 held."]
