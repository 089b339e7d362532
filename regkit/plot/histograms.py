"""Histograms: of the data, and of an estimate over many samples."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from regkit import core
from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice, require_level
from regkit.plot import marks, style
from regkit.plot.figure import drawing, drawing_panels
from regkit.plot.style import Look
from regkit.stats.bootstrap import Bootstrap
from regkit.stats.sample import Sample

LIMITS = style.SMOOTH.but(ls=(0, (1, 1)))


def shade(ax: Axes, x: Floats, heights: Floats, look: Look) -> None:
    """Fill the area under a curve. Unlike ``fill_between``, it leaves the limits alone."""
    outline = np.column_stack([np.r_[x[0], x, x[-1]], np.r_[0, heights, 0]])
    ax.add_artist(Polygon(outline, **look))


def bars(ax: Axes, values: Floats, edges: Floats, each: float = 1) -> None:
    """A histogram as one shape: far quicker than a rectangle for each bar."""
    counts = each * np.histogram(values, edges)[0]
    shade(ax, np.repeat(edges, 2)[1:-1], np.repeat(counts, 2), style.BARS)


def full_bars(ax: Axes, values: Floats, edges: Floats) -> None:
    """A histogram whose tallest bar is 1. The end bars also hold what lies beyond them."""
    heights = np.histogram(np.clip(values, edges[0], edges[-1]), edges)[0]
    shade(ax, np.repeat(edges, 2)[1:-1], np.repeat(heights / max(heights.max(), 1), 2), style.BARS)


def frame_bars(ax: Axes, values: Floats, bins: int = 30) -> Floats:
    """Set limits that hold a histogram of these values and a key, and give its edges."""
    edges = np.linspace(*marks.padded(values, 0.01), bins + 1)
    ax.set(xlim=marks.padded(edges), ylim=(0, 1.25 * np.histogram(values, edges)[0].max()))
    return edges


def first_look(formula: str, data: Any) -> Figure:
    """A histogram of each of two variables, and their scatterplot. In R, ``hist`` and ``plot``.

    Examples
    --------
    >>> figure = rk.plot.first_look("mass ~ flipper", rk.load("penguins"))
    >>> [ax.get_xlabel() for ax in figure.axes]
    ['Flipper length (mm)', 'Body mass (g)', 'Flipper length (mm)']
    """
    sample = Sample.read(formula, data)
    predictors = sample.predictors
    if len(predictors) != 1 or predictors != sample.numeric_predictors:
        raise RegkitError("plot.first_look needs one number on each side, as in 'mass ~ flipper'.")
    x = sample.values[predictors[0]]
    names = sample.describe(predictors[0]), marks.response_name(sample)
    with drawing_panels(3, widths=(2, 2, 3)) as figure:
        *singles, together = figure.axes
        for ax, values, name in zip(singles, (x, sample.y), names, strict=True):
            bars(ax, values, frame_bars(ax, values, min(int(len(x) ** 0.5) + 1, 40)))
            marks.name_axes(ax, name, "Count")
        marks.points(together, x, sample.y)
        marks.name_data_axes(together, sample, predictors[0])
    return figure


def bootstrap(
    result: Bootstrap, term: str | None = None, *, level: float = 0.95, ax: Axes | None = None
) -> Axes:
    """One term's bootstrap draws, by default the last's, with their percentile interval.

    R's counterpart is ``plot`` on the result of ``boot``.

    Examples
    --------
    >>> boot = rk.bootstrap(rk.lm("mass ~ flipper", rk.load("penguins")))
    >>> rk.plot.bootstrap(boot).get_xlabel()
    'Coefficient of flipper'
    """
    if not isinstance(result, Bootstrap):
        raise RegkitError("plot.bootstrap needs the result of rk.bootstrap(fit).")
    require_level(level)
    table = result.draws
    term = table.columns[-1] if term is None else term
    require_choice("term", term, table.columns)
    draws = table[term].to_numpy()
    with drawing(ax) as ax:
        bars(ax, draws, frame_bars(ax, draws))
        top = 0.85 * ax.get_ylim()[1]
        marks.segments(ax, result.fit.coef[term], 0, top, style.LINE)
        marks.segments(ax, core.percentile_interval(draws, level), 0, top, LIMITS)
        looks = {"The data's estimate": style.LINE, f"Middle {100 * level:g}%": LIMITS}
        marks.legend(ax, looks, "upper center", ncols=2)
        marks.name_axes(ax, f"Coefficient of {term}", "Resamples")
    return ax
