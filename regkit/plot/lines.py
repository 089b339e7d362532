"""The data with a fitted line through them."""

from collections.abc import Hashable, Iterable

import numpy as np
from matplotlib.axes import Axes

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice, require_level
from regkit.formula.columns import Columns
from regkit.plot import marks, style
from regkit.plot.base import drawing
from regkit.plot.row_names import name_rows
from regkit.plot.style import Look
from regkit.stats.curves import grid, rows_at, sole_predictor
from regkit.stats.fit import Fit, require_fit
from regkit.stats.original_scale import Response

Labels = Hashable | Iterable[Hashable]
_MOST_GROUPS = 8


def fit(
    fit: Fit,
    *,
    interval: str | None = None,
    level: float = 0.95,
    scale: str = "model",
    residuals: bool = False,
    mark: Labels = (),
    ax: Axes | None = None,
) -> Axes:
    """The data and the fitted line.

    With a numeric predictor and a factor there is a line for each group. Any other model is
    shown as observed against fitted. In R: ``plot(y ~ x); abline(fit)``.

    Parameters
    ----------
    interval : {"confidence", "prediction"}, optional
        Adds a pointwise band at this ``level``.
    scale : {"model", "original"}
        "original" undoes the response's transformation, so that the curve is a median.
    residuals : bool
        Joins each point to the line.
    mark : row labels
        Rows to pick out and name.

    Examples
    --------
    >>> fit = rk.lm("mass ~ flipper", rk.load("penguins"))
    >>> rk.plot.fit(fit, interval="confidence").get_xlabel()
    'Flipper length (mm)'
    """
    sample = require_fit(fit, "plot.fit").sample
    require_choice("interval", interval, [None, "confidence", "prediction"])
    require_level(level)
    response = Response.on(sample, scale)
    marked = sample.find(mark)[sample.used]
    groups = _groups(fit)
    if interval and not groups:
        sole_predictor(fit, "A band")
    if interval and np.isnan(fit.standard_error_at(sample.x[:1])).any():
        raise RegkitError(f"A band needs standard errors. {fit.caveat}")
    if interval == "prediction" and sample.weights is not None:
        raise RegkitError(
            "A weighted fit has no single prediction band: each new case needs its own weight. "
            "Use interval='confidence', or fit.predict(new, interval='prediction', weights=...)."
        )
    y, fitted = response.values, _fitted(fit, response)
    x = sample.values[sample.numeric_predictors[0]] if groups else fitted
    with drawing(ax) as ax:
        if groups:
            _draw_groups(ax, fit, response, groups, interval, level)
        else:
            observed_fitted(fit, scale=scale, ax=ax)
        if residuals:
            shown = marks.thin(x, y)
            marks.segments(ax, x[shown], fitted[shown], y[shown])
        if marked.any():
            ax.plot(x[marked], y[marked], **style.MARKED)
            name_rows(ax, x[marked][:12], y[marked][:12], sample.labels[marked][:12])
    return ax


def _fitted(fit: Fit, response: Response) -> Floats:
    return response.curve(fit.sample.y - fit.residual_values)


def _groups(fit: Fit) -> dict[str, Columns]:
    """The factor's value for each line that the model has, or nothing if lines cannot show it."""
    design = fit.sample.design
    factors = design.factors
    if len(design.numeric_predictors) != 1 or len(factors) > 1:
        return {}
    if not factors:
        return {"": {}}
    (factor,) = factors
    if len(factor.levels) > _MOST_GROUPS or factor.column in design.numeric_predictors:
        return {}
    pairs = zip(factor.level_names, factor.levels, strict=True)
    return {name: {factor.column: level} for name, level in pairs}


def _draw_groups(
    ax: Axes,
    fit: Fit,
    response: Response,
    groups: dict[str, Columns],
    interval: str | None,
    level: float,
) -> None:
    sample, looks = fit.sample, {}
    predictor = sample.numeric_predictors[0]
    for position, (name, held) in enumerate(groups.items()):
        inside = np.ones(fit.n, dtype=bool)
        for column, value in held.items():
            inside &= sample.values[column] == value
        x = sample.values[predictor][inside]
        line = style.series_line(position) if held else style.LINE
        marks.points(ax, x, response.values[inside], style.series_points(position))
        along = np.linspace(x.min(), x.max(), 121)
        rows = rows_at(sample, along, held)
        mean = fit.mean_at(rows)
        ax.plot(along, response.curve(mean), **line)
        if held:
            looks[name] = style.series_points(position).but(**line)
        elif not response.linear:
            looks["Fitted median"] = line
        if interval:
            margin = fit.half_width(rows, interval, level)
            band = style.BAND.but(facecolor=line["color"], alpha=0.18) if held else style.BAND
            draw_band(ax, along, response, mean, margin, band)
    if interval:
        looks[f"{100 * level:g}% {interval} interval at each x"] = style.BAND
    if looks:
        marks.legend(ax, looks)
    marks.name_data_axes(ax, sample, predictor, sample.describe(response.name))
    if not response.linear:
        marks.stay_near(ax, response.values)


def draw_band(
    ax: Axes, x: Floats, response: Response, mean: Floats, margin: Floats, look: Look = style.BAND
) -> None:
    """Mean ± margin, taken to the response's scale. An endless limit runs off the panel."""
    low, high = marks.padded(response.values, 6)
    limits = response.back(np.array([mean - margin, mean + margin]))
    ax.fill_between(x, *np.nan_to_num(limits, nan=np.nan, neginf=low, posinf=high), **look)


def observed_fitted(fit: Fit, *, scale: str = "model", ax: Axes | None = None) -> Axes:
    """Observed against fitted values, with the line on which they would be equal.

    Examples
    --------
    >>> fit = rk.lm("mass ~ flipper + species", rk.load("penguins"))
    >>> rk.plot.observed_fitted(fit).get_xlabel()
    'Fitted value (g)'
    """
    sample = require_fit(fit, "plot.observed_fitted").sample
    response = Response.on(sample, scale)
    fitted, observed = _fitted(fit, response), sample.describe(response.name)
    with drawing(ax) as ax:
        marks.points(ax, fitted, response.values)
        ax.plot(marks.padded(fitted), marks.padded(fitted), **style.LINE)
        marks.legend(ax, {"Observed = fitted": style.LINE}, "upper left")
        name = marks.in_response_units(sample, "Fitted value")
        marks.name_axes(ax, f"Fitted {response.centre}" if response.steps else name, observed)
    return ax


def with_and_without(fit: Fit, rows: Labels, *, ax: Axes | None = None) -> Axes:
    """The line through all the data, beside the line that leaves these rows out.

    Examples
    --------
    >>> fit = rk.lm("murder ~ single_parent", rk.load("statecrime"))
    >>> ax = rk.plot.with_and_without(fit, "District of Columbia")
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['All 51 rows', 'Without District of Columbia']
    """
    predictor, sample = sole_predictor(fit, "plot.with_and_without"), fit.sample
    found = sample.find(rows)
    rest, out = fit.refit(sample.keep(~found)), found[sample.used]
    x, along, labels = sample.values[predictor], grid(sample), sample.labels[out]
    with drawing(ax) as ax:
        marks.points(ax, x[~out], sample.y[~out])
        ax.plot(x[out], sample.y[out], **style.LEFT_OUT)
        ax.plot(along, fit.mean_at(rows_at(sample, along)), **style.LINE)
        ax.plot(along, rest.mean_at(rows_at(rest.sample, along)), **style.RIVAL_LINE)
        name_rows(ax, x[out][:12], sample.y[out][:12], labels[:12])
        one_name = len(labels) == 1 and isinstance(labels[0], str)
        gone = labels[0] if one_name else wording.rows(labels, most=3)
        marks.legend(ax, {f"All {fit.n:,} rows": style.LINE, f"Without {gone}": style.RIVAL_LINE})
        marks.name_data_axes(ax, sample, predictor)
    return ax
