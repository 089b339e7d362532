"""A straight line's own figures: its correlations, its squares, and a rival beside it."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import require_number
from regkit.formula.tree import unquoted
from regkit.plot import marks, style
from regkit.plot.base import drawing
from regkit.stats import inference
from regkit.stats.curves import line_column
from regkit.stats.least_squares import LeastSquares
from regkit.stats.sample import Sample

SQUARES = style.Look(facecolor=(style.ORANGE, 0.13), edgecolor=(style.ORANGE, 0.6), lw=0.6)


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
