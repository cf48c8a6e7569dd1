"""The raised form of digits and signs, which keeps 10³ apart from 103."""

SUPERSCRIPTS = dict(zip("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻", strict=True))
