"""Plots of residuals. The ``draw_`` functions take arrays and only add marks, as a frame must."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from regkit import core, wording
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.formula.columns import kind_of, read_values
from regkit.plot import marks, style
from regkit.plot.figure import drawing
from regkit.plot.influence import MEASURES, influence_of, name_extremes
from regkit.stats.conditions import lowess
from regkit.stats.dependence import groups_of
from regkit.stats.fit import Fit, fitted_values, residuals_of
from regkit.stats.least_squares import LeastSquares, require_least_squares

_MOST_GROUPS = 30
_MOST_SMOOTHED = 60_000
_SPAN = 2 / 3
_BAND = style.BAND.but(facecolor=style.AMBER, zorder=2.5)  # over the points, which may be dense


def residual_frame(ax: Axes, x: str = "Fitted value", y: str = "Residual") -> None:
    """What stays put in a residual plot: the zero line and the axes' names."""
    ax.axhline(0, **style.GUIDE)
    marks.name_axes(ax, x, y)


def draw_residuals(
    ax: Axes, x: Floats, residuals: Floats, *, most: int = marks.MOST_POINTS
) -> None:
    """At most so many points, and a smoother."""
    marks.points(ax, x, residuals, most=most)
    if len(x) > _MOST_SMOOTHED:  # a random share, with both ends, gives the same curve to the eye
        share = np.random.default_rng(0).integers(len(x), size=_MOST_SMOOTHED)
        rows = np.append(share, [np.nanargmin(x), np.nanargmax(x)])
        x, residuals = x[rows], residuals[rows]
    ax.plot(*_mean_curve(x, residuals), **style.SMOOTH)


def _mean_curve(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Lowess with no robustness passes, which would pull it off the mean of skewed residuals.

    It stops short of the outermost √n/3 rows at each end, where it would only be extrapolating.
    """
    along, curve = lowess(x, y, span=_SPAN, passes=0)
    ordered = np.sort(x[np.isfinite(x) & np.isfinite(y)])
    spare = int(len(ordered) ** 0.5 / 3)
    kept = np.unique(np.clip(along, ordered[spare], ordered[-1 - spare]))
    return kept, np.interp(kept, along, curve)


def _smoother_weights(x: Floats, at: float) -> Floats:
    """The l for which the smoother's height at this place is Σl·y."""
    size, distances = max(int(_SPAN * len(x) + 1e-7), 2), np.abs(x - at)
    reach = np.partition(distances, size - 1)[size - 1]
    near = (1 - np.minimum(distances / reach, 1) ** 3) ** 3 if reach else 1.0 * (distances == 0)
    near /= near.sum()
    dx = x - (centre := near @ x)
    if (variance := near @ dx**2) <= 1e-6 * np.ptp(x) ** 2:  # as in lowess: no slope can be seen
        return near
    return near * (1 + (at - centre) * dx / variance)


def _draw_with_band(ax: Axes, fit: LeastSquares, e: Floats, studentized: bool) -> None:
    """The points, and their smoother ± t·s·‖(I - H)l‖, as the residuals are (I - H)y."""
    fitted, seen = fitted_values(fit), np.isfinite(e)
    scale = 1 / np.sqrt(1 - fit.influence.leverage[seen]) if studentized else fit.sigma
    along, curve = _mean_curve(fitted, e)
    weights, errors = np.zeros(len(e)), np.zeros(len(along))
    for k, at in enumerate(along):
        weights[seen] = scale * _smoother_weights(fitted[seen], at)
        errors[k] = np.linalg.norm(fit.unexplained(weights))
    half = core.t_multiplier(0.95, fit.df_resid) * errors
    marks.points(ax, fitted, e)
    ax.fill_between(along, curve - half, curve + half, **_BAND)
    ax.plot(along, curve, **style.SMOOTH)
    marks.legend(ax, {"Smoother": style.SMOOTH, "95% band, pointwise": _BAND})


def draw_in_order(ax: Axes, position: Floats, residuals: Floats) -> None:
    """Points that, unless they are very many, are joined each to the next."""
    if len(position) <= 500:
        ax.plot(position, residuals, **style.SEGMENT.but(color=style.SKY))
    marks.points(ax, position, residuals)


def draw_qq(ax: Axes, values: Floats, *, most: int = marks.MOST_POINTS) -> None:
    """The sorted values against their normal scores, and the line through the quartiles."""
    ordered = np.sort(values[np.isfinite(values)])
    scores = core.normal_scores(len(ordered))
    intercept, slope = core.quartile_line(ordered)
    marks.points(ax, scores, ordered, most=most)
    ax.plot(scores[[0, -1]], intercept + slope * scores[[0, -1]], **style.SMOOTH)


def residual_name(fit: Fit) -> str:
    weighted = fit.sample.weights is not None
    return (
        "Weighted residual, √w·e" if weighted else marks.in_response_units(fit.sample, "Residual")
    )


def residual_fitted(
    fit: Fit, *, studentized: bool = False, band: bool = False, ax: Axes | None = None
) -> Axes:
    """Residuals against fitted values, with a smoother of their mean. R: ``plot(fit, which = 1)``.

    The smoother is ``rk.lowess`` with ``passes=0``, where R's discounts large residuals. It stops
    where the rows thin out. ``studentized=True`` scales the residuals, and marks any that lie
    beyond ±3. ``band=True`` draws a pointwise 95% band round the smoother of a least-squares fit:
    if the conditions hold, it covers zero at any one place in about 95% of samples.

    Examples
    --------
    >>> rk.plot.residual_fitted(rk.lm("mass ~ flipper", rk.load("penguins"))).get_ylabel()
    'Residual (g)'
    """
    e = residuals_of(fit, "plot.residual_fitted")
    fitted, name = fitted_values(fit), residual_name(fit)
    if studentized:
        e = influence_of(fit, "plot.residual_fitted with studentized=True").studentized
        name = MEASURES["studentized"]
    banded = require_least_squares(fit, "plot.residual_fitted with band=True") if band else None
    if banded is not None:
        banded.warn_if_assumed("The smoother's band")
    with drawing(ax) as ax:
        if banded is None:
            draw_residuals(ax, fitted, e)
        else:
            _draw_with_band(ax, banded, e, studentized)
        name_extremes(ax, fit, fitted, e, np.abs(e))
        residual_frame(ax, marks.in_response_units(fit.sample, "Fitted value"), name)
        if studentized:
            beyond = marks.thin(fitted, np.where(np.abs(e) > 3, e, np.nan), 500)
            marks.points(ax, fitted[beyond], e[beyond], style.MARKED)
            marks.cutoff(ax, 3, "3")
            marks.cutoff(ax, -3, "−3")
    return ax


def residual_against(fit: Fit, column: str, *, ax: Axes | None = None) -> Axes:
    """Residuals against any column of the table, whether or not the model uses it.

    Numbers get a smoother, and groups get their means. R: ``car::residualPlot``.

    Examples
    --------
    >>> fit = rk.lm("mass ~ flipper", rk.load("penguins"))
    >>> rk.plot.residual_against(fit, "bill_depth").get_xlabel()
    'Bill depth (mm)'
    """
    e = residuals_of(fit, "plot.residual_against")
    series = fit.sample.column(column)
    kind, (codes, groups) = kind_of(series), groups_of(fit.sample, column)
    grouped = kind in ("category", "boolean")
    if groups.empty or (grouped and len(groups) > _MOST_GROUPS):
        raise RegkitError(
            f"plot.residual_against needs numbers, or up to {_MOST_GROUPS} groups, but {column!r} "
            f"has {wording.count(len(groups), 'different value')}. Choose another column."
        )
    with drawing(ax) as ax:
        if grouped:
            x = _draw_strips(ax, np.where(codes < 0, np.nan, codes), e, groups)
        else:
            draw_residuals(ax, x := np.asarray(read_values(series, kind)), e)
        name_extremes(ax, fit, x, e, np.abs(e))
        if kind == "date":
            marks.date_axis(ax)
        residual_frame(
            ax, column if kind == "date" else fit.sample.describe(column), residual_name(fit)
        )
    return ax


def _draw_strips(ax: Axes, codes: Floats, e: Floats, groups: pd.Index) -> Floats:
    """Each group's residuals, shaken sideways so that they can be seen. Returns their places."""
    x = codes + np.random.default_rng(0).uniform(-0.25, 0.25, len(codes))
    marks.points(ax, x, e)
    means, places = pd.Series(e).groupby(codes).mean(), np.arange(len(groups))
    ax.hlines(means, places - 0.35, places + 0.35, **style.SMOOTH)
    names = [wording.shorten(str(group), 14) for group in groups]
    ax.set_xticks(
        places, names, parse_math=False, rotation=90 * (len(names) * max(map(len, names)) > 30)
    )
    marks.legend(ax, {"Group's mean": style.SMOOTH})
    return x


def scale_location(fit: LeastSquares, *, ax: Axes | None = None) -> Axes:
    """√|r| against fitted values: the smoother is level if the spread is even.

    The guides are at |r| = 2 and 3. R: ``plot(fit, which = 3)``.

    Examples
    --------
    >>> rk.plot.scale_location(rk.lm("food ~ income", rk.load("engel"))).get_ylabel()
    '√|Studentized residual|'
    """
    size = np.sqrt(np.abs(influence_of(fit, "plot.scale_location").studentized))
    fitted = fitted_values(fit)
    with drawing(ax) as ax:
        draw_residuals(ax, fitted, size)
        name_extremes(ax, fit, fitted, size, size)
        for residual in (2, 3):
            marks.cutoff(ax, residual**0.5, f"√{residual}")
        ax.set_xlim(marks.padded(fitted)[0], marks.padded(fitted, 0.14)[1])  # room for their names
        ax.set_ylim(0, 1.1 * max(float(np.nanmax(size)), 3**0.5))
        name = marks.in_response_units(fit.sample, "Fitted value")
        marks.name_axes(ax, name, f"√|{MEASURES['studentized']}|")
    return ax
