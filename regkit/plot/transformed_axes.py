"""Axes that a transformation stretches, and whose ticks still read in the original units.

The panel's own limits never change: it always runs from 0 to 1, and the ticks are drawn as marks.
So a live figure can move them as quickly as it moves the points.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import LogLocator, MaxNLocator
from numpy.typing import ArrayLike

from regkit.arrays import Floats
from regkit.plot import style

LIMITS = (-0.05, 1.05)
_RULE = style.GUIDE.but(ls="-", lw=0.6, alpha=0.3)
_TICK = style.NOTE.but(color=style.INK)
# The room that a tick label takes, as a share of the panel: a letter's width, and a line's height.
_LETTER, _LINE = 0.028, 0.11


@dataclass(frozen=True, eq=False)
class Stretch:
    """A monotone transformation of the values from low to high."""

    transform: Callable[[Floats], Floats]
    low: float
    high: float

    def place(self, values: Floats) -> Floats:
        return self.place_transformed(self.transform(values))

    def place_transformed(self, transformed: Floats) -> Floats:
        start, stop = self.transform(np.array([self.low, self.high]))
        return (transformed - start) / (stop - start)

    @cached_property
    def even(self) -> Floats:
        """Round values at equal steps, whose rules bunch up where the axis is squeezed."""
        return self._within(MaxNLocator(9, steps=[1, 2, 5, 10]).tick_values(self.low, self.high))

    def ticks(self, room: Callable[[str], float]) -> dict[str, float]:
        """Each label that there is room for, and its place. Small values fill a stretched end."""
        values = [*self.even]
        if 0 < 4 * self.low < self.high:
            small = self._within(LogLocator(subs=(1, 2, 5)).tick_values(self.low, self.high))
            values += [*small[self.place(small) > 1.5 * small / self.high]]
        ticks: dict[str, float] = {}
        for value, place in zip(values, self.place(np.array(values)), strict=True):
            text = f"{value:z.10g}".replace("-", "−")
            if all(2 * abs(place - at) > room(text) + room(other) for other, at in ticks.items()):
                ticks[text] = place
        return ticks

    def _within(self, values: ArrayLike) -> Floats:
        found = np.asarray(values, dtype=float)
        return found[(found >= self.low) & (found <= self.high)]


def make_room(axis: Axis) -> None:
    """Blank an axis's own ticks, but keep its name as far out as if it had them."""
    axis.set_ticks([0.5], ["0000"])
    axis.set_tick_params(length=0, pad=5, labelcolor="none")


def draw_across(ax: Axes, stretch: Stretch, *, labels: bool = True) -> None:
    """Upright rules for a stretched x axis, and their labels."""
    ticks = stretch.ticks(lambda text: _LETTER * (len(text) + 1))
    frame = ax.get_xaxis_transform()
    ax.plot(*_rules(stretch, ticks), transform=frame, **_RULE)
    for text, place in ticks.items() if labels else ():
        ax.text(place, -0.03, text, transform=frame, ha="center", va="top", **_TICK)


def draw_upward(ax: Axes, stretch: Stretch) -> None:
    """Level rules for a stretched y axis, and their labels."""
    ticks = stretch.ticks(lambda _: _LINE)
    frame = ax.get_yaxis_transform()
    ax.plot(*_rules(stretch, ticks)[::-1], transform=frame, **_RULE)
    for text, place in ticks.items():
        ax.text(-0.015, place, text, transform=frame, ha="right", va="center", **_TICK)


def _rules(stretch: Stretch, ticks: dict[str, float]) -> tuple[Floats, Floats]:
    places = np.union1d(stretch.place(stretch.even), list(ticks.values()))
    return np.repeat(places, 3), np.tile([0, 1, np.nan], len(places))
