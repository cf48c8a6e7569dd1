"""Charts as SVG: the same values give the same bytes.

Each stands alone, in colours that read on white and on black, and is as wide as a phone, so that
its labels never shrink. A page may recolour it through its classes.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from extabs_core.report.axis import Axis
from extabs_core.report.templates import render

Points = Sequence[tuple[float, float]]

_WIDTH = 340
_RIGHT = _WIDTH - 22
_ROW = 32
_LETTER = 7
"""About how wide a letter of a label is."""


class Estimate(NamedTuple):
    label: str
    value: float
    low: float
    high: float
    stressed: bool = True
    """Whether it is drawn in colour. What is there only for comparison is grey."""
    note: str = ""
    """A few words under the label."""


def loss_chart(figures: Mapping[str, Any]) -> str:
    """The losses among a training manifest's figures."""
    losses = {name: figures.get(f"{name}_loss", ()) for name in ("training", "validation")}
    return line_chart("Loss", losses, x_label="step")


def line_chart(title: str, lines: Mapping[str, Points], *, x_label: str) -> str:
    """Up to four named lines. A point with no finite value, as of a diverged loss, is left out."""
    drawn = {name: kept for name, points in lines.items() if (kept := _finite(points))}
    points = [point for line in drawn.values() for point in line]
    y = Axis([y for _, y in points], 204, 48)
    left = 10 + _LETTER * max(len(label) for _, label in y.ticks)
    x = Axis([x for x, _ in points], left, _RIGHT)
    return render(
        "lines.svg",
        title=title,
        width=_WIDTH,
        letter=_LETTER,
        lines=drawn,
        x=x,
        y=y,
        x_label=x_label,
    )


def interval_chart(title: str, estimates: Sequence[Estimate]) -> str:
    """A row for each estimate: a dot at its value, on a line across its interval."""
    left = 14 + _LETTER * max(max(len(one.label), len(one.note) * 4 // 5) for one in estimates)
    x = Axis([end for one in estimates for end in (one.low, one.high)], left, _RIGHT)
    return render("intervals.svg", title=title, width=_WIDTH, row=_ROW, estimates=estimates, x=x)


def _finite(points: Points) -> Points:
    # A manifest holds null where the value was NaN.
    return [(x, y) for x, y in points if y is not None and math.isfinite(y)]
