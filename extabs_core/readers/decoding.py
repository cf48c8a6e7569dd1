"""Bytes to text."""

import re

from charset_normalizer import CharsetMatch, from_bytes

from extabs_core.errors import UnreadableError

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Left to choose among all encodings, the library reads English with a few accents as Baltic.
_WESTERN = ["cp1252", "latin_1"]
# Templates declare these whatever the editor then saves, so they tell nothing.
_USUAL = {"ascii", *_UNICODE, *_WESTERN}
# Accents, Greek, punctuation and maths in UTF-8. As cp1252 they read Ã©, Î± and â€™.
_UTF_8_SIGN = re.compile(rb"(?:[\xc2\xc3\xce\xcf]|\xe2[\x80-\x8b])[\x80-\xbf]")


def decode(data: bytes, declared: str | None = None) -> str:
    """The text of `data`, with `\\n` for every kind of line end.

    Unicode wins over the `declared` encoding, since an editor that converts a file keeps that name.
    """
    return str(_best_match(data, declared)).replace("\r\n", "\n").replace("\r", "\n")


def check_one_encoding(data: bytes, name: str = "the text") -> None:
    """Refuse UTF-8 with a stray byte, all of which `decode` would read as cp1252."""
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if b"\0" not in data and _UTF_8_SIGN.search(data):
            line = data.count(b"\n", 0, error.start) + 1
            detail = f"Line {line} of {name} is not UTF-8, though other parts look it."
            advice = "Retype the line, or save the file as UTF-8."
            raise UnreadableError("mixed encodings", f"{detail} {advice}") from error


def encoding_of(data: bytes) -> str:
    return _best_match(data).encoding


def _best_match(data: bytes, declared: str | None = None) -> CharsetMatch:
    matches = from_bytes(
        data,
        cp_isolation=_UNICODE + ([declared] if declared and declared not in _USUAL else _WESTERN),
        threshold=10,  # Markup and formulas look like noise to the library.
        language_threshold=1,
        preemptive_behaviour=False,  # It would obey "encoding: latin1" in a paper's prose.
    )
    if not matches:
        raise UnreadableError("not text", "This is not text in a known encoding. Save it as UTF-8.")
    return max(matches, key=_is_utf_8)


def _is_utf_8(match: CharsetMatch) -> bool:
    """By its noise score alone, the library takes some UTF-8 with maths symbols for cp1252."""
    return "utf_8" in match.could_be_from_charset and "\0" not in str(match)
