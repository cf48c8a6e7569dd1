import pytest

from extabs_core.readers.decoding import decode

TEXT = "Schrödinger’s café is naïve.\nIt costs ±5 µg.\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize("text", ["", r"\def\a{%$#@^^}é" * 40, "Let x∈A⊆B, y≤z·w×2.", "深度学习。"])
def test_utf_8_that_looks_like_noise_is_still_utf_8(text):
    assert decode(text.encode()) == text


def test_one_late_accent_in_latin_1():
    text = "Plain words. " * 5000 + "Müller"
    assert decode(text.encode("latin-1")) == text


@pytest.mark.parametrize("mention", ["encoding: latin1", "charset=cp1252"])
def test_an_encoding_that_the_prose_mentions_is_not_obeyed(mention):
    text = f"With {mention} the parser failed. The gap was 5 µm."
    assert decode(text.encode()) == text
