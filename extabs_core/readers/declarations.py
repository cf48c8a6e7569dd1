"""The encoding that an XML or LaTeX file names for itself."""

import re

from charset_normalizer.utils import iana_name

_XML = re.compile(rb"""\s*<\?xml[^>]{0,100}?encoding\s*=\s*["']([\w-]+)""")
_COMMENT_OR_INPUTENC = re.compile(
    rb"%[^\r\n]*|\\usepackage\s*\[(?:[\w ,-]{0,50},)? *([\w-]+) *\]\s*\{inputenc\}"
)
_INPUTENC_NAMES = {
    "ansinew": "cp1252",
    "applemac": "mac_roman",
    "macce": "mac_latin2",
    "utf8x": "utf_8",
}


def xml_encoding(data: bytes) -> str | None:
    declaration = _XML.match(data)
    return _codec(declaration[1].decode()) if declaration else None


def latex_encoding(data: bytes) -> str | None:
    option = next(filter(None, _COMMENT_OR_INPUTENC.findall(data)), b"").decode()
    return _codec(_INPUTENC_NAMES.get(option, option))


def _codec(name: str) -> str | None:
    try:
        return iana_name(name)
    except ValueError:
        return None
