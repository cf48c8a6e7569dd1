"""Numbers and units of the siunitx package: `\\SI{3}{\\km\\per\\second}` is `3 km/s`."""

import re
from itertools import pairwise

from extabs_core.readers.latex.stream import Stream, Tokens, split

# How many numbers each command takes, and whether a unit follows them.
QUANTITIES = {
    r"\num": (1, False),
    r"\numlist": (1, False),
    r"\numrange": (2, False),
    r"\si": (0, True),
    r"\unit": (0, True),
    **dict.fromkeys((r"\SI", r"\qty", r"\SIlist", r"\qtylist"), (1, True)),
    **dict.fromkeys((r"\SIrange", r"\qtyrange"), (2, True)),
}
_PREFIX_PAIRS = """
    femto f pico p nano n micro μ milli m centi c deci d hecto h kilo k mega M giga G tera T peta P
"""
_PAIRS = r"""
    meter m metre m second s gram g kilogram kg ampere A kelvin K mole mol candela cd hertz Hz
    newton N pascal Pa joule J watt W coulomb C volt V farad F ohm Ω siemens S tesla T henry H
    litre L liter L minute min hour h day d electronvolt eV decibel dB byte B radian rad per /
    degree ° celsius °C degreeCelsius °C percent \% angstrom Å squared ² cubed ³ um μm us μs
"""
_PREFIXES, _UNITS = (
    {f"\\{name}": text for name, text in re.findall(r"(\S+) (\S+)", pairs)}
    for pairs in (_PREFIX_PAIRS, _PAIRS)
)
_TYPED_PREFIXES = {*_PREFIXES.values(), "µ", r"\mu"}
_POWERS = {r"\square": "²", r"\cubic": "³"}
_SHORT_UNIT = re.compile(r"\\[fpnmckMGT]?(?:[msgAKNJWVLlB]|Hz|Pa|eV|mol|bar|bit|dB|atm)")


def read_quantity(command: str, stream: Stream) -> Tokens:
    """The tokens that stand for one call, in text or in maths."""
    count, has_unit = QUANTITIES[command]
    stream.options()
    if stream.ahead() != "{":
        return []
    tokens = _number(stream.argument()) if count else []
    if count == 2:
        tokens += [" ", "to", " ", *_number(stream.argument())]
    unit = _unit(stream.argument()) if has_unit and stream.ahead() == "{" else []
    if tokens and unit and unit[0] not in (r"\%", "°"):
        tokens.append(r"\,")
    return ["{", *tokens, *unit, "}"]


def _number(tokens: Tokens) -> Tokens:
    return [part for token in tokens for part in (split(", ") if token == ";" else [token])]


def _unit(tokens: Tokens) -> Tokens:
    r"""`\cubic` raises the next unit alone, and a space keeps `\metre\second` from being `ms`."""
    written: Tokens = []
    power: Tokens = []
    after_unit = False
    for token, following in pairwise([*tokens, ""]):
        if token in _POWERS:
            power = [_POWERS[token]]
            continue
        text = token[1:] if _SHORT_UNIT.fullmatch(token) else _UNITS.get(token, token)
        text = _PREFIXES.get(token, text)
        if after_unit and text != token and text.isalpha():
            written.append(r"\,")
        written.append(text)
        is_prefix = token in _PREFIXES or (token in _TYPED_PREFIXES and following in _UNITS)
        after_unit = text.isalnum() and not is_prefix
        if after_unit:
            written += power
            power = []
    return written
