"""Round ticks whose labels do not run together."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, ScalarFormatter

_MOST_STEPS = 7
_DIGIT_WIDTH = 0.64  # times the font's size


class _WidthAwareLocator(MaxNLocator):
    """matplotlib takes every label to be about three digits wide. This counts them."""

    def __init__(self) -> None:
        super().__init__(steps=[1, 2, 5, 10])

    def tick_values(self, vmin: float, vmax: float) -> Sequence[float]:
        axis: Any = self.axis
        across = axis.axis_name == "x"
        points = axis.axes.bbox.size[0 if across else 1] * 72 / axis.figure.dpi
        room = points / axis.majorTicks[0].label1.get_fontsize()
        for steps in range(_MOST_STEPS, 1, -1):
            self.set_params(nbins=steps)
            ticks = super().tick_values(vmin, vmax)
            needed = _DIGIT_WIDTH * (_digits(ticks) + 2) if across else 2
            if room * (ticks[1] - ticks[0]) >= needed * abs(vmax - vmin):
                break
        return ticks


def _digits(ticks: Sequence[float]) -> int:
    """About how long the longest label is. Beyond seven, an offset or an exponent takes over."""
    decimals = max(-int(np.floor(np.log10(ticks[1] - ticks[0]) + 1e-9)), 0)
    return min(max(len(f"{tick:.{decimals}f}") for tick in ticks), 7)


def plain_ticks(ax: Axes) -> None:
    """Give a panel the workbook's ticks, in place of any that it had."""
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(_WidthAwareLocator())
        axis.set_major_formatter(ScalarFormatter())
    ax.yaxis.offsetText.set_horizontalalignment("right")  # "1e9" would run into the title
