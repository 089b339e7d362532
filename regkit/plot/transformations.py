"""Pictures for choosing a transformation."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from regkit import wording
from regkit.errors import RegkitError
from regkit.plot import marks, style
from regkit.plot.figure import drawing, drawing_panels
from regkit.stats.box_cox import BoxCox
from regkit.stats.conditions import lowess
from regkit.stats.least_squares import LeastSquares
from regkit.stats.power_ladder import PowerRefits

_THIN_LINE = style.LINE.but(lw=1.2, ls="--")
_X = np.linspace(0.12, 1, 60)
_BENDS = {
    "Rises, and levels off": {"√x": np.sqrt(_X), "log x": np.log(_X), "1/x": -1 / _X},
    "Rises ever faster": {"x²": _X**2, "exp x": np.exp(6 * _X)},
    "Falls, and levels off": {"log x": -np.log(_X), "1/x": 1 / _X, "exp(−x)": np.exp(-9 * _X)},
    "Falls ever faster": {"x²": -(_X**2), "exp x": -np.exp(6 * _X)},
}


def bends() -> Figure:
    """The four ways that a curve can bend without turning, and the g(x) that straightens each.

    Examples
    --------
    >>> len(rk.plot.bends().axes)
    4
    """
    with drawing_panels(2, 2, size=(7.6, 5)) as figure:
        corners = ["lower right", "upper left", "upper right", "lower left"]
        for ax, (title, curves), corner in zip(figure.axes, _BENDS.items(), corners, strict=True):
            looks = {name: style.series_line(k) for k, name in enumerate(curves)}
            for name, y in curves.items():
                ax.plot(_X, (y - y.min()) / np.ptp(y), **looks[name])
            marks.legend(ax, looks, corner, title="Straight against", title_fontsize="small")
            marks.name_axes(ax, "x", "Mean of y", title)
            ax.set(xticks=[], yticks=[])
    return figure


def transformation_grid(
    fit: LeastSquares,
    *,
    x: Sequence[str] = ("none", "log", "inverse"),
    y: Sequence[str] = ("none", "log", "inverse"),
) -> Figure:
    """The data under each pair of transformations, with the line and a lowess curve.

    Takes a fit with one numeric predictor, and the names that ``explore.transformations`` uses.

    Examples
    --------
    >>> fit = rk.lm("volume ~ diameter", rk.load("trees"))
    >>> figure = rk.plot.transformation_grid(fit, x=["none", "log"], y=["cube root"])
    >>> [ax.get_xlabel() for ax in figure.axes]
    ['diameter', 'log(diameter)']
    """
    refits = PowerRefits.of(fit, "plot.transformation_grid")
    if not all(isinstance(names, list | tuple) and 0 < len(names) < 5 for names in (x, y)):
        raise RegkitError("x and y each take a list of one to four names, such as ['none', 'log'].")
    fits = [(across, up, refits.fit(across, up)) for up, across in product(y, x)]
    with drawing_panels(len(x), len(y), size=(8.6, 0.5 + 2 * len(y))) as figure:
        for ax, (across, up, trial) in zip(figure.axes, fits, strict=True):
            gx, gy = refits.x.transform(across, refits.x.values), trial.sample.y
            ends = [gx.argmin(), gx.argmax()]
            marks.points(ax, gx, gy, style.POINTS.but(ms=4), most=1000)
            ax.plot(gx[ends], (gy - trial.residual_values)[ends], **_THIN_LINE)
            ax.plot(*lowess(gx, gy), **style.SMOOTH)
            marks.name_axes(ax, refits.x.response(across), refits.y.response(up))
        corner = marks.free_corner(refits.x.values, refits.y.values)
        marks.legend(figure.axes[0], {"Least squares": _THIN_LINE, "Lowess": style.SMOOTH}, corner)
    return figure


def box_cox(result: BoxCox, *, ax: Axes | None = None) -> Axes:
    """The profile log-likelihood near its top, and the cut that gives the interval for λ.

    R's counterpart is ``MASS::boxcox``.

    Examples
    --------
    >>> power = rk.box_cox(rk.lm("volume ~ diameter", rk.load("trees")))
    >>> rk.plot.box_cox(power).get_xlabel()
    'Power, λ'
    """
    if not isinstance(result, BoxCox):
        raise RegkitError(
            f"plot.box_cox needs the result of rk.box_cox(fit), not a {type(result).__name__}."
        )
    reach = max(2 * (result.upper - result.lower), 0.01)
    with drawing(ax) as ax:
        draw_profile(ax, result, *np.clip(result.best + np.array([-reach, reach]), *result.bounds))
        ax.plot(result.best, result.top, **style.MARKED)
        decimals = 2 if reach > 0.2 else 3
        best, lower, upper = (
            wording.fixed(power, decimals) for power in (result.best, result.lower, result.upper)
        )
        looks = {
            f"Best power: {best}": style.MARKED,
            f"{100 * result.level:g}% interval: {lower} to {upper}": style.BAND,
        }
        marks.legend(ax, looks, "lower center")
    return ax


def draw_profile(ax: Axes, result: BoxCox, low: float, high: float) -> None:
    """The profile between two powers, with its cut and its interval."""
    powers, heights = result.curve(low, high, 41)
    ax.plot(powers, heights, **style.LINE)
    ax.axvspan(result.lower, result.upper, **style.BAND)
    marks.cutoff(ax, result.cut, f"{100 * result.level:g}%")
    ax.set(xlim=marks.padded(powers, 0.02), ymargin=0.08)
    marks.name_axes(ax, "Power, λ", "Log-likelihood")
