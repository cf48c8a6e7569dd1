"""From values to places on a chart, with round numbers to mark them."""

import math
from collections.abc import Collection

_MOST_STEPS = 5


class Axis:
    """Spans `values`, widened to round numbers, from the place `start` to the place `end`."""

    def __init__(self, values: Collection[float], start: float, end: float) -> None:
        low, high = min(values, default=0), max(values, default=0)
        if math.isclose(low, high, rel_tol=1e-6, abs_tol=1e-12):
            high = low + max(abs(low), 1)
        least = (high - low) / _MOST_STEPS
        if all(isinstance(value, int) for value in values):
            least = max(least, 1)
        power = 10.0 ** math.floor(math.log10(least))
        step = next(power * n for n in (1, 2, 5, 10) if power * n >= least)
        self._ticks = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
        self.start, self.end = start, end

    def __call__(self, value: float) -> float:
        share = (value - self._ticks[0]) / (self._ticks[-1] - self._ticks[0])
        return round(self.start + share * (self.end - self.start), 1)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """The place and the label of each mark."""
        return [(self(tick), f"{tick:,.10g}") for tick in self._ticks]
