import pytest

from support.sources import body, read, read_file, tex, write


def jats(declared, sentence):
    article = f"<article><body><p>{sentence}</p></body></article>"
    return f'<?xml version="1.0" encoding="{declared}"?>{article}'


def latex(preamble, sentence):
    return tex(sentence).replace(r"\title", f"\n{preamble}\n\\title")


def inputenc(option):
    return rf"\usepackage[{option}]{{inputenc}}"


@pytest.mark.parametrize(
    ("declared", "saved", "words"),
    [
        ("ISO-8859-2", "iso8859_2", "Łódź"),
        ("iso-8859-7", "iso8859_7", "α rays"),
        ("windows-1251", "cp1251", "Москва"),
        ("Shift_JIS", "shift_jis", "β rays"),
        ("ISO-8859-2", "utf-8", "Łódź"),
        ("ISO-8859-2", "utf-16", "Łódź"),
        ("ISO-8859-1", "utf-8", "a gap of 5 ± 1"),
        ("ISO-8859-1", "cp1252", "Œ and €"),
        ("UTF-8", "cp1252", "Müller"),
        ("unheard-of", "cp1252", "Müller"),
    ],
)
def test_jats_is_read_as_it_was_saved(tmp_path, declared, saved, words):
    sentence = f"We saw {words} there."
    [paper] = read_file(tmp_path, "a.xml", jats(declared, sentence).encode(saved))
    assert body(paper) == [sentence]


@pytest.mark.parametrize(
    ("preamble", "saved", "words"),
    [
        (inputenc("latin2"), "iso8859_2", "Łódź"),
        (inputenc("applemac"), "mac_roman", "Müller"),
        (inputenc("koi8-r, cp1251"), "cp1251", "Москва"),
        (inputenc("cp1250"), "utf-8", "Łódź"),
        (inputenc("utf8"), "cp1252", "Müller"),
        (f"%{inputenc('cp1251')}\n{inputenc('cp1250')}", "cp1250", "Łódź"),
    ],
)
def test_latex_is_read_as_it_was_saved(tmp_path, preamble, saved, words):
    sentence = f"We saw {words} there."
    [paper] = read_file(tmp_path, "a.tex", latex(preamble, sentence).encode(saved))
    assert body(paper) == [sentence]


def test_an_input_has_the_encoding_of_its_preamble(tmp_path):
    files = {
        "main.tex": latex(inputenc("latin2"), r"\input{part}"),
        "part.tex": "We saw Łódź there.".encode("iso8859_2"),
    }
    [paper] = read(write(tmp_path, files) / "main.tex")
    assert body(paper) == ["We saw Łódź there."]


def test_a_stray_byte_in_utf_8_is_named_whatever_is_declared(tmp_path):
    content = jats("windows-1251", "So α is Lee's.").encode().replace(b"'", b"\x92")
    [reject] = read_file(tmp_path, "a.xml", content)
    assert reject.reason == "mixed encodings"
