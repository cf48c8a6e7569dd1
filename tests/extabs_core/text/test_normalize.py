import pytest

from extabs_core.text.normalize import normalize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Schro\u0308dinger", "Schrödinger"),
        ("e\ufb03cient \ufb01t", "efficient fit"),
        ("hy\xadphen\u200b\x00", "hyphen"),
        (" one\r\n\ttwo\xa0three\u2028", "one two three"),
        ("\x1b[32mgreen\x1b[0m", "green"),
        ("half \ud83d pair", "half pair"),
        ("x² ≤ ½", "x² ≤ ½"),
    ],
)
def test_normalize(text, expected):
    assert normalize(text) == expected
