"""A true line, and the errors about it."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from regkit import core
from regkit.errors import RegkitError
from regkit.plot import marks, style
from regkit.plot.base import drawing
from regkit.stats.simulate import TrueLine, read_x

TRUE_MEANS = style.POINTS.but(marker="s", ms=4, color=style.GREEN, alpha=1, zorder=4)


def normal_curves(truth: TrueLine, x: ArrayLike, *, ax: Axes | None = None) -> Axes:
    """The true line, with the normal curve of y standing on its side at each of these x.

    R has no one call for it.

    Examples
    --------
    >>> rk.plot.normal_curves(rk.TrueLine(300, -5, 20), [25, 33, 41]).get_xlabel()
    'x'
    """
    if not isinstance(truth, TrueLine) or truth.sigma == 0:
        raise RegkitError("plot.normal_curves needs an rk.TrueLine whose sigma is above zero.")
    x = np.unique(read_x(x))
    gap = np.diff(x).min() if len(x) > 1 else 1
    ends, z = np.array([x[0] - gap / 2, x[-1] + gap]), np.linspace(-3.3, 3.3, 101)
    bell = core.normal_density(z)
    with drawing(ax) as ax:
        for place, mean in zip(x, truth.mean_at(x), strict=True):
            y, bulge = mean + truth.sigma * z, place + 0.55 * gap * bell / bell.max()
            ax.fill_betweenx(y, place, bulge, **style.BAND)
            ax.plot(bulge, y, **style.LINE.but(color=style.BLUE, lw=1.2))
            ax.plot([place, bulge.max()], [mean, mean], **style.GUIDE)
        ax.plot(ends, truth.mean_at(ends), **style.RIVAL_LINE)
        ax.plot(x, truth.mean_at(x), **TRUE_MEANS)
        looks = {"True line": style.RIVAL_LINE, "True mean": TRUE_MEANS}
        marks.legend(
            ax,
            looks | {"Where y may fall": style.BAND},
            marks.free_corner(ends, truth.mean_at(ends)),
        )
        marks.name_axes(ax, *truth.labels)
    return ax


def errors(rows: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """A simulated sample: each observation, its true mean, and the error between them.

    In R, ``plot`` and ``segments``.

    Examples
    --------
    >>> rk.plot.errors(rk.TrueLine(300, -5, 20).sample(range(25, 45))).get_ylabel()
    'y'
    """
    if not isinstance(rows, pd.DataFrame) or not {"x", "mean", "y"} <= set(rows.columns):
        raise RegkitError("plot.errors needs a simulated table: rk.TrueLine(0, 1, 2).sample(x).")
    x, mean, y = rows.sort_values("x")[["x", "mean", "y"]].to_numpy(dtype=float).T
    shown, names = marks.thin(x, y), rows.attrs.get("labels", {})
    with drawing(ax) as ax:
        ax.plot(x, mean, **style.RIVAL_LINE)
        ax.plot(x[shown], mean[shown], **TRUE_MEANS)
        marks.segments(ax, x[shown], mean[shown], y[shown])
        marks.points(ax, x, y)
        looks = {"True line": style.RIVAL_LINE, "True mean": TRUE_MEANS}
        looks |= {"Error": style.SEGMENT, "Observation": style.POINTS}
        marks.legend(ax, looks, marks.free_corner(x, mean))
        marks.name_axes(ax, names.get("x", "x"), names.get("y", "y"))
    return ax
