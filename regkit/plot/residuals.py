"""Plots of residuals. The ``draw_`` functions take arrays and only add marks, as a frame must."""

import numpy as np
from matplotlib.axes import Axes

from regkit.arrays import Floats
from regkit.plot import marks, style
from regkit.stats.normal import normal_scores, quartile_line
from regkit.stats.smooth import lowess


def residual_frame(ax: Axes, x: str = "Fitted value", y: str = "Residual") -> None:
    """What stays put in a residual plot: the zero line and the axes' names."""
    ax.axhline(0, **style.GUIDE)
    marks.name_axes(ax, x, y)


def draw_residuals(
    ax: Axes, x: Floats, residuals: Floats, *, most: int = marks.MOST_POINTS
) -> None:
    """At most so many points, and the smoother of them all."""
    marks.points(ax, x, residuals, most=most)
    ax.plot(*lowess(x, residuals), **style.SMOOTH)


def draw_qq(ax: Axes, values: Floats, *, most: int = marks.MOST_POINTS) -> None:
    """The sorted values against their normal scores, and the line through the quartiles."""
    ordered = np.sort(values[np.isfinite(values)])
    scores = normal_scores(len(ordered))
    intercept, slope = quartile_line(ordered)
    marks.points(ax, scores, ordered, most=most)
    ax.plot(scores[[0, -1]], intercept + slope * scores[[0, -1]], **style.SMOOTH)
