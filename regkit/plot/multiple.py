"""Pictures of a model with several predictors, and of how one was chosen."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from regkit import wording
from regkit.errors import RegkitError, require_level
from regkit.formula.columns import as_table
from regkit.plot import marks, style
from regkit.plot.conditions import draw_residuals
from regkit.plot.figure import drawing, drawing_panels
from regkit.plot.least_squares import draw_band
from regkit.stats.curves import effect_curves, held_note
from regkit.stats.fit import Fit, require_fit
from regkit.stats.original_scale import Response
from regkit.stats.predictors import partial_residual_pair
from regkit.stats.selection import Selected
from regkit.stats.shrinkage import Shrunk

_MOST_COLUMNS, _MOST_TERMS, _MOST_NAMED = 7, 40, 5


def pairs(data: Any) -> Figure:
    """Each numeric column against each other, with their correlation. R: ``pairs(data)``.

    Examples
    --------
    >>> len(rk.plot.pairs(rk.load("trees")).axes)
    3
    """
    table = as_table(data).select_dtypes("number")
    if not 2 <= (k := table.shape[1]) <= _MOST_COLUMNS:
        raise RegkitError(
            f"plot.pairs needs 2 to {_MOST_COLUMNS} numeric columns, and this table has {k}. "
            "Choose some, as in data[['y', 'x', 'z']]."
        )
    values = table.to_numpy(float, na_value=np.nan).T
    labels = as_table(data).attrs.get("labels", {})
    names = [wording.shorten(labels.get(c, str(c)) if k < 5 else str(c), 26) for c in table]
    side = min(2.6 * (k - 1) + 0.8, 8.4)
    with drawing_panels(k - 1, k - 1, size=(side, side), sharex="col", sharey="row") as figure:
        for place, ax in enumerate(figure.axes):
            row, column = place // (k - 1) + 1, place % (k - 1)
            if column >= row:
                ax.remove()
                continue
            x, y = values[column], values[row]
            shown = marks.thin(x, y, 1000)
            marks.points(ax, x[shown], y[shown], style.POINTS.but(ms=4.5))
            with np.errstate(all="ignore"):
                r = wording.fixed(pd.Series(x).corr(pd.Series(y), min_periods=3))
            marks.name_axes(ax, names[column] if row == k - 1 else "", "" if column else names[row])
            ax.set_title(f"r = {r}", fontsize="small", weight="normal")
        if len(table) > 1000:
            figure.supxlabel(f"Each panel draws a share of the {len(table):,} rows.", **style.NOTE)
    return figure


def effect(
    fit: Fit,
    variable: str,
    *,
    by: str | None = None,
    scale: str = "model",
    level: float = 0.95,
    ax: Axes | None = None,
) -> Axes:
    """The fitted mean along one predictor, with its confidence band. R: ``effects::Effect``.

    Other numeric predictors are held at their means, and factors at their commonest levels. With
    ``by`` there is a line for each of a factor's levels, or for each quartile of a number.

    Examples
    --------
    >>> fit = rk.lm("gas ~ temperature * insulation", rk.load("insulation"))
    >>> len(rk.plot.effect(fit, "temperature", by="insulation").lines)
    2
    """
    sample = require_fit(fit, "plot.effect").sample
    require_level(level)
    curves, response, looks = effect_curves(sample, variable, by), Response.on(sample, scale), {}
    factor = next((each for each in sample.factors if each.column == variable), None)
    with drawing(ax) as ax:
        for position, (name, (along, rows)) in enumerate(curves.items()):
            mean, margin = fit.mean_at(rows), fit.half_width(rows, "confidence", level)
            look = style.series_line(position) if by else style.LINE
            if factor:
                along = along + 0.08 * (position - (len(curves) - 1) / 2)
                look = look.but(marker=style.series_points(position)["marker"], ms=7, lw=0.8)
                low, high = response.curve(np.array([mean - margin, mean + margin]))
                marks.segments(ax, along, low, high, style.SEGMENT.but(color=look["color"], lw=2))
            else:
                band = style.BAND.but(facecolor=look["color"], alpha=0.15)
                draw_band(ax, along, response, mean, margin, band)
            ax.plot(along, response.curve(mean), **look)
            looks[name] = look
        if by:
            marks.legend(ax, looks)
        marks.name_data_axes(ax, sample, variable, sample.describe(response.name))
        if factor:
            ax.set_xticks(range(len(factor.levels)), factor.level_names, parse_math=False)
        if note := held_note(sample, variable, by):
            marks.footnote(ax, wording.shorten(note, 70))
    return ax


def partial_residual(fit: Fit, term: str, *, ax: Axes | None = None) -> Axes:
    """One term's part of the fit plus the residuals, against its predictor. R: ``car::crPlot``.

    If the smoother leaves the term's own curve, that predictor needs another shape.

    Examples
    --------
    >>> fit = rk.lm("prestige ~ education + income", rk.load("prestige"))
    >>> rk.plot.partial_residual(fit, "income").get_xlabel()
    'Income (dollars)'
    """
    name, x, part = partial_residual_pair(require_fit(fit, "plot.partial_residual"), term)
    order = np.argsort(x)[np.linspace(0, fit.n - 1, min(fit.n, 400), dtype=int)]
    with drawing(ax) as ax:
        draw_residuals(ax, x, part + fit.residual_values)
        ax.plot(x[order], part[order], **style.RIVAL_LINE)
        marks.legend(ax, {"The model's term": style.RIVAL_LINE, "Smoother": style.SMOOTH})
        marks.name_data_axes(
            ax, fit.sample, name, marks.in_response_units(fit.sample, "Partial residual")
        )
    return ax


def coefficients(fit: Fit, *, level: float = 0.95, ax: Axes | None = None) -> Axes:
    """Each slope with its interval, in its own units. R: ``arm::coefplot``.

    Examples
    --------
    >>> ax = rk.plot.coefficients(rk.lm("weight ~ group", rk.load("plants")))
    >>> [label.get_text() for label in ax.get_yticklabels()]
    ['grouptrt1', 'grouptrt2']
    """
    sample = require_fit(fit, "plot.coefficients").sample
    table = fit.t_table(fit.estimates, fit.std_errors, level, pd.Index(sample.terms))
    table = table.iloc[int(sample.intercept) :]
    if not 0 < len(table) <= _MOST_TERMS:
        raise RegkitError(f"plot.coefficients needs 1 to {_MOST_TERMS} slopes. Use fit.tidy().")
    places = np.arange(len(table))
    with drawing(ax) as ax:
        ax.axvline(0, **style.GUIDE)
        ax.hlines(places, table["lower"], table["upper"], **style.LINE.but(color=style.BLUE))
        ax.plot(table["estimate"], places, **style.MARKED)
        names = [name if len(name) < 42 else f"…{name[-40:]}" for name in table.index]
        ax.set_yticks(places, names, parse_math=False)
        ax.set_ylim(len(table) - 0.5, -0.5)
        interval = f", with its {100 * level:g}% interval" if table["lower"].notna().any() else ""
        marks.name_axes(ax, f"Coefficient{interval}", "Term")
    return ax


def path(result: Selected | Shrunk, *, ax: Axes | None = None) -> Axes:
    """The score at each step of ``select``, or the slopes at each penalty of ``shrink``.

    R: ``plot(glmnet(x, y), xvar = "lambda")``.

    Examples
    --------
    >>> rk.plot.path(rk.select(rk.lm("fat ~ .", rk.load("bodyfat")))).get_ylabel()
    'BIC (lower is better)'
    """
    if not isinstance(result, Selected | Shrunk):
        raise RegkitError("plot.path needs the result of rk.select or rk.shrink.")
    with drawing(ax) as ax:
        if isinstance(result, Shrunk):
            draw_path(ax, result)
            if result.penalty:
                ax.axvline(np.log10(result.penalty), **style.GUIDE.but(color=style.INK))
            ax.set_title(f"Dotted: the penalty, {wording.number(result.penalty, 3)}")
            return ax
        steps, by = result.path, result.search.by
        ax.plot(steps.index, steps[by], **style.LINE.but(marker="o", lw=1.2))
        ax.plot(steps[by].argmin(), steps[by].min(), **style.MARKED.but(ms=11))
        names = [wording.shorten(change, 22) or "start" for change in steps["change"]]
        ax.set_xticks(steps.index, names, rotation=45, ha="right", parse_math=False)
        marks.name_axes(ax, "Change at each step", f"{by.upper()} (lower is better)")
    return ax


def draw_path(ax: Axes, result: Shrunk) -> None:
    """Each slope for one SD of its predictor. The largest are named."""
    slopes = result.path.iloc[:, 1:] * result.spreads
    along, looks = np.log10(slopes.index), {}
    for position, name in enumerate(slopes.abs().max().sort_values(ascending=False).index):
        look = style.GUIDE.but(ls="-", lw=0.6)
        if position < _MOST_NAMED:
            look = looks[wording.shorten(name, 16)] = style.series_line(position)
        ax.plot(along, slopes[name], **look)
    ax.set_ylim(marks.padded(slopes, above=0.2))
    marks.legend(ax, looks, "upper right", ncols=3, columnspacing=1)
    marks.name_axes(ax, "log₁₀ of the penalty", "Slope for one SD of the predictor")
