"""Residuals in the order of the table's rows."""

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.plot import marks, style
from regkit.plot.conditions import draw_in_order, residual_frame, residual_name
from regkit.plot.figure import drawing
from regkit.plot.influence import name_extremes
from regkit.plot.point_labels import positions
from regkit.stats.dependence import autocorrelation
from regkit.stats.fit import Fit, residuals_of


def residual_order(fit: Fit, *, ax: Axes | None = None) -> Axes:
    """Each residual in turn, to show runs or zigzags. R: ``plot(residuals(fit), type = "o")``.

    Examples
    --------
    >>> rk.plot.residual_order(rk.lm("consumption ~ income", rk.load("macrodata"))).get_xlabel()
    'Position in the table'
    """
    e = residuals_of(fit, "plot.residual_order")
    position = positions(fit)
    with drawing(ax) as ax:
        draw_in_order(ax, position, e)
        name_extremes(ax, fit, position, e, np.abs(e))
        ax.locator_params("x", integer=True)
        residual_frame(ax, "Position in the table", residual_name(fit))
    return ax


def acf(fit: Fit, *, lags: int | None = None, ax: Axes | None = None) -> Axes:
    """The residuals' autocorrelation at each lag. R: ``acf(residuals(fit))``.

    With independent errors, about 95% of the spikes end within the band, ±1.96/√n.

    Examples
    --------
    >>> rk.plot.acf(rk.lm("consumption ~ income", rk.load("macrodata"))).get_ylabel()
    'Autocorrelation'
    """
    values = autocorrelation(fit, lags)
    lag, height = values.index.to_numpy(), values.to_numpy()
    chance = core.chance_autocorrelation(fit.n)
    with drawing(ax) as ax:
        ax.axhspan(-chance, chance, **style.BAND)
        marks.segments(ax, lag, 0, height, style.SEGMENT.but(color=style.BLUE, lw=1.5))
        marks.points(ax, lag, height, style.POINTS.but(alpha=1))
        marks.legend(ax, {"Within chance": style.BAND}, "lower right")
        ax.set(xlim=(0, len(lag) + 1), ylim=(-1, 1))
        ax.locator_params("x", integer=True)
        residual_frame(ax, "Lag (rows)", "Autocorrelation")
    return ax
