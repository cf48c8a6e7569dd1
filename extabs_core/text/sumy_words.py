"""Words as sumy sees them: NLTK's tokens, less those that hold a digit, a dot or a slash."""

import re
from collections.abc import Sequence

from extabs_core.text.terms import Grams, WordIds

_BREAKS = bytes.maketrans(breaks := b';@#$%&?!*()[]{}<>"`,:', b" " * len(breaks))
_WORD = re.compile(r"[“‘«]*([^\W\d_](?:[^\W\d_]|['-])*?)(?:['’]s?)?[”’»]*")
_IDS = WordIds(lambda token: found[1] if (found := _WORD.fullmatch(token)) else "")


def sumy_words(sentences: Sequence[str]) -> Grams:
    # Only a sentence's last full stop is a token of its own.
    text = " \0 ".join([one.replace("\0", " ").rstrip(".\"')]”’ ") for one in sentences])
    spaced = text.lower().encode().translate(_BREAKS).replace(b"--", b" ").replace(b"...", b" ")
    return _IDS.grams(spaced.split(), len(sentences)).without(_IDS.ids([b"0"]))
