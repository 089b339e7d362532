"""Plots that find unusual rows. Each names the three most extreme, whether or not they matter."""

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice
from regkit.plot import marks, style
from regkit.plot.figure import drawing
from regkit.plot.point_labels import largest, name_rows, positions
from regkit.stats.fit import Fit
from regkit.stats.influence import cutoffs
from regkit.stats.least_squares import LeastSquares, require_least_squares
from regkit.stats.leave_one_out import Influence

MEASURES = {
    "studentized": "Studentized residual",
    "studentized_external": "External residual",
    "leverage": "Leverage",
    "cooks_d": "Cook's distance",
    "dffits": "DFFITS",
}


def influence_of(fit: Fit, caller: str) -> Influence:
    """A fit's influence measures, if it has any to draw."""
    if (fit := require_least_squares(fit, caller)).caveat:
        raise RegkitError(f"{caller} has nothing to draw. {fit.caveat}")
    return fit.influence


def named_points(ax: Axes, fit: Fit, x: Floats, y: Floats, rank: Floats) -> None:
    """A scatter of a fit's rows that names the three of highest rank."""
    marks.points(ax, x, y)
    name_extremes(ax, fit, x, y, rank)


def name_extremes(ax: Axes, fit: Fit, x: Floats, y: Floats, rank: Floats) -> None:
    """Name the three rows of highest rank, and say how many have no place in the plot."""
    undefined = np.isnan(x) | np.isnan(y)
    top = largest(np.where(undefined, np.nan, rank))
    name_rows(ax, x[top], y[top], fit.sample.labels[top])
    ax.margins(y=0.1)  # room for the names
    if hidden := np.count_nonzero(undefined):
        ax.text(0.01, 0.01, f"No value: {hidden:,}", transform=ax.transAxes, **style.NOTE)


def index(fit: LeastSquares, measure: str = "cooks_d", *, ax: Axes | None = None) -> Axes:
    """One measure for each row in turn, with its customary cut-offs. R: ``plot(fit, which = 4)``.

    ``measure`` is ``"cooks_d"``, ``"leverage"``, ``"studentized"``, ``"studentized_external"``
    or ``"dffits"``.

    Examples
    --------
    >>> fit = rk.lm("murder ~ single_parent", rk.load("statecrime"))
    >>> rk.plot.index(fit, "leverage").get_ylabel()
    'Leverage'
    """
    require_choice("measure", measure, MEASURES)
    values = getattr(influence_of(fit, "plot.index"), measure)
    values = np.where(np.isfinite(values), values, np.nan)
    position = positions(fit)
    signed = measure not in ("leverage", "cooks_d")
    with drawing(ax) as ax:
        if fit.n <= 500:
            marks.segments(ax, position, 0, values, style.SEGMENT.but(color=style.SKY))
        named_points(ax, fit, position, values, np.abs(values))
        for name, height in cutoffs(fit)[measure].items():
            if name != "F median":  # it lies between 0.5 and 1, and would crowd them
                marks.cutoff(ax, height, name)
            if signed:
                marks.cutoff(ax, -height, f"−{name}")
        ax.set_xlim(-0.02 * position[-1], 1.16 * position[-1])
        if not signed:
            ax.set_ylim(bottom=0)
        marks.name_axes(ax, "Position in the table", MEASURES[measure])
    return ax


def residual_leverage(fit: LeastSquares, *, ax: Axes | None = None) -> Axes:
    """Studentized residual against leverage, with contours where Cook's distance is 0.5 and 1.

    R: ``plot(fit, which = 5)``.

    Examples
    --------
    >>> fit = rk.lm("murder ~ single_parent", rk.load("statecrime"))
    >>> rk.plot.residual_leverage(fit).get_ylabel()
    'Studentized residual'
    """
    influence = influence_of(fit, "plot.residual_leverage")
    leverage, studentized = influence.leverage, influence.studentized
    with drawing(ax) as ax:
        named_points(ax, fit, leverage, studentized, influence.cooks_d)
        reach = 1.15 * max(float(np.nanmax(np.abs(studentized))), 2)
        corner = "upper right" if studentized[largest(influence.cooks_d)[0]] < 0 else "lower right"
        cooks_contours(ax, len(fit.estimates), 1.12 * leverage[leverage < 1].max(), reach, corner)
    return ax


def cooks_contours(
    ax: Axes, n_coef: int, most_leverage: float, most_residual: float, corner: str = "lower right"
) -> None:
    """The frame of :func:`residual_leverage`: its limits, axis names and contours."""
    ax.set(xlim=(0, most_leverage), ylim=(-most_residual, most_residual))
    ax.axhline(0, color=style.GREY, lw=0.6, zorder=1)
    leverage = np.linspace(0, min(most_leverage, 1), 200)[1:]
    looks = {}
    for distance, dashes in ((0.5, (1, 1.6)), (1, (4, 2))):
        contour = core.studentized_at_cooks(distance, leverage, n_coef)
        if contour[-1] < most_residual:
            looks[f"D = {distance}"] = look = style.GUIDE.but(ls=(0, dashes), lw=1.3)
            ax.plot(leverage, contour, leverage, -contour, **look)
    if looks:
        marks.legend(ax, looks, corner)
    marks.name_axes(ax, MEASURES["leverage"], MEASURES["studentized"])


def cooks_leverage(fit: LeastSquares, *, ax: Axes | None = None) -> Axes:
    """Cook's distance against leverage, with rays of equal studentized residual.

    The axis is stretched as h/(1 - h), which makes the rays straight. R: ``plot(fit, which = 6)``.

    Examples
    --------
    >>> fit = rk.lm("murder ~ single_parent", rk.load("statecrime"))
    >>> rk.plot.cooks_leverage(fit).get_ylabel()
    "Cook's distance"
    """
    influence = influence_of(fit, "plot.cooks_leverage")
    distance = influence.cooks_d
    leverage = np.where(np.isnan(distance), np.nan, influence.leverage)
    odds = leverage / (1 - leverage)
    width, height = 1.15 * float(np.nanmax(odds)), 1.15 * float(np.nanmax(distance))
    with drawing(ax) as ax:
        named_points(ax, fit, odds, distance, distance)
        for residual in (1, 2, 3):
            slope = residual**2 / len(fit.estimates)
            end = min(width, height / slope)
            ax.plot([0, end], [0, slope * end], **style.GUIDE)
            if height / 10 < slope * end and end > width / 10:
                text = f"|r| = {residual} "
                ax.text(0.7 * end, 0.7 * slope * end, text, ha="right", va="bottom", **style.NOTE)
        ax.set(xlim=(0, width), ylim=(0, height))
        ticks = np.linspace(0, width, 6)[:-1]
        digits = 1 + int(max(np.log10(1 + width), -np.log10(ticks[1])) + 0.5)
        named = np.unique((ticks / (1 + ticks)).round(digits))
        named = named[named < width / (1 + width)]
        ax.set_xticks(named / (1 - named), [f"{h:.{digits}f}" for h in named])
        marks.name_axes(ax, "Leverage, spaced as h/(1 − h)", MEASURES["cooks_d"])
    return ax
