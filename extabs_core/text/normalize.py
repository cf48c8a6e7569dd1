"""One spelling for characters that look alike, so that equal words compare equal."""

import re
import unicodedata

# NFKC would also do the ligatures, but it turns x² into x2.
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"  # A terminal's colour code.
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)


def normalize(text: str) -> str:
    """`text` on one line, in NFC, with no ligatures, soft hyphens or control characters."""
    if not text.isprintable() or "  " in text:
        text = " ".join(_INVISIBLE.sub("", text).split())
    if not text.isascii():
        text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
        text = unicodedata.normalize("NFC", text)
    return text.strip()
