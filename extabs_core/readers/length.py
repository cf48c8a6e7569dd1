"""The limit on sentences, kept without first parsing a text that is far past it."""

import re
from collections.abc import Iterable
from itertools import islice

from extabs_core.errors import UnreadableError
from extabs_core.readers.limits import MAX_SENTENCES

# A full stop, or a paragraph that ends without one. References and `et al.` count too.
_ROUGH_END = re.compile(r"[.?!](?<=[a-z ]..)(?:[\s<]|$)|\n(?<![.?!]\n)\n(?=\w)")
_ROUGH_LIMIT = 2 * MAX_SENTENCES
_SURELY_SHORT = 500_000


def too_long() -> UnreadableError:
    detail = f"The document has more than {MAX_SENTENCES:,} sentences. Split it into parts."
    return UnreadableError("too long", detail)


def check_rough_length(paragraphs: Iterable[str]) -> None:
    text = "\n\n".join(islice(paragraphs, _ROUGH_LIMIT + 2))
    if len(text) > _SURELY_SHORT and any(islice(_ROUGH_END.finditer(text), _ROUGH_LIMIT, None)):
        raise too_long()
