"""The data with their fitted line, and with a rival beside it."""

from collections.abc import Hashable, Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice, require_level, require_number
from regkit.formula.columns import Columns
from regkit.formula.tree import unquoted
from regkit.plot import marks, style
from regkit.plot.figure import drawing
from regkit.plot.point_labels import name_rows
from regkit.plot.style import Look
from regkit.stats import inference
from regkit.stats.curves import grid, heights_at, line_column, rows_at, sole_predictor
from regkit.stats.fit import Fit, require_fit
from regkit.stats.least_squares import LeastSquares
from regkit.stats.original_scale import Response
from regkit.stats.sample import Sample

Labels = Hashable | Iterable[Hashable]
_MOST_GROUPS = 8
SQUARES = style.Look(facecolor=(style.ORANGE, 0.13), edgecolor=(style.ORANGE, 0.6), lw=0.6)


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
    numeric, factors = fit.sample.numeric_predictors, fit.sample.factors
    if len(numeric) != 1 or len(factors) > 1:
        return {}
    if not factors:
        return {"": {}}
    (factor,) = factors
    if len(factor.levels) > _MOST_GROUPS or factor.column in numeric:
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
        ax.plot(along, heights_at(fit, along), **style.LINE)
        ax.plot(along, heights_at(rest, along), **style.RIVAL_LINE)
        name_rows(ax, x[out][:12], sample.y[out][:12], labels[:12])
        one_name = len(labels) == 1 and isinstance(labels[0], str)
        gone = labels[0] if one_name else wording.rows(labels, most=3)
        marks.legend(ax, {f"All {fit.n:,} rows": style.LINE, f"Without {gone}": style.RIVAL_LINE})
        marks.name_data_axes(ax, sample, predictor)
    return ax


def correlation(fit: LeastSquares, *, ax: Axes | None = None) -> Axes:
    """The scatterplot, headed by Pearson's r and Kendall's τ with their p-values.

    In R, ``plot`` and ``cor.test``.

    Examples
    --------
    >>> rk.plot.correlation(rk.lm("mass ~ flipper", rk.load("penguins"))).get_title("left")
    'r = 0.87 (p < 0.001),  τ = 0.66 (p < 0.001)'
    """
    x = line_column(fit, "plot.correlation")
    found = zip("rτ", inference.correlation(fit).to_numpy(), strict=True)
    texts = [f"{name} = {wording.fixed(size)} ({wording.p_equals(p)})" for name, (size, p) in found]
    with drawing(ax) as ax:
        marks.points(ax, x, fit.sample.y)
        ax.set_title(",  ".join(texts))
        name_line_axes(ax, fit.sample)
    return ax


def beside(
    fit: LeastSquares,
    intercept: float,
    slope: float,
    *,
    name: str = "Theory",
    ax: Axes | None = None,
) -> Axes:
    """The fitted line beside another, true or theoretical. In R, ``abline(intercept, slope)``.

    Examples
    --------
    >>> fit = rk.lm("maxHR ~ age", rk.load("heart"))
    >>> ax = rk.plot.beside(fit, 220, -1, name="220 − age")
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['Fitted line', '220 − age']
    """
    x = line_column(fit, "plot.beside")
    require_number("intercept", intercept)
    require_number("slope", slope)
    ends = np.array([[1, x.min()], [1, x.max()]])
    with drawing(ax) as ax:
        marks.points(ax, x, fit.sample.y)
        ax.plot(ends[:, 1], fit.mean_at(ends), **style.LINE)
        ax.plot(ends[:, 1], ends @ [intercept, slope], **style.RIVAL_LINE)
        marks.legend(ax, {"Fitted line": style.LINE, str(name): style.RIVAL_LINE})
        name_line_axes(ax, fit.sample)
    return ax


def squares(ax: Axes, x: Floats, y: Floats, line: Floats, slope: float) -> None:
    """A square on each residual, away from the line. The panel needs a fixed ``box_aspect``."""
    across = np.ptp(ax.get_xlim()) / np.ptp(ax.get_ylim()) * (ax.get_box_aspect() or 1)
    far = x + (line - y) * across * (1 if slope >= 0 else -1)
    corners = np.array([[x, y], [far, y], [far, line], [x, line]]).transpose(2, 0, 1)
    ax.add_collection(PolyCollection(corners, **SQUARES), autolim=False)  # type: ignore[arg-type]
    marks.segments(ax, x, line, y)


def name_line_axes(ax: Axes, sample: Sample) -> None:
    """Name the axes of a line's own x, which may be a transformed column."""
    term = unquoted(sample.terms[-1])
    marks.name_data_axes(ax, sample, term)
