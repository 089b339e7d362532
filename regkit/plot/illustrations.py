"""Figures that explain an idea, from made-up data or none."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from regkit import core
from regkit.errors import RegkitError
from regkit.plot import marks, style
from regkit.plot.conditions import draw_in_order, draw_qq, draw_residuals, residual_frame
from regkit.plot.figure import drawing, drawing_panels, panels
from regkit.plot.normality import NORMAL_SCORE
from regkit.stats.faults import PATTERNS, SHAPES, shaped_fit
from regkit.stats.least_squares import LeastSquares, lm
from regkit.stats.simulate import TrueLine, read_x

TRUE_MEANS = style.POINTS.but(marker="s", ms=4, color=style.GREEN, alpha=1, zorder=4)
_LAYOUT = [
    ["Source", "df", "Sum of squares", "Mean square", "F"],
    ["Regression", "p − 1", "SSReg = Σ(ŷ − ȳ)²", "MSReg = SSReg/(p − 1)", "MSReg/MSE"],
    ["Residuals", "n − p", "SSE = Σ(y − ŷ)²", "MSE = SSE/(n − p)", ""],
    ["Total", "n − 1", "SST = Σ(y − ȳ)²", "SST/(n − 1)", ""],
]
_COLUMN_STARTS = [0.01, 0.17, 0.27, 0.53, 0.84]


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
        looks["Where y may fall"] = style.BAND
        marks.legend(ax, looks, marks.free_corner(ends, truth.mean_at(ends)))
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


def anova_layout(*, ax: Axes | None = None) -> Axes:
    """What stands in each cell of :func:`regkit.anova`'s table, or of R's ``anova``.

    Examples
    --------
    >>> rk.plot.anova_layout().texts[0].get_text()
    'Source'
    """
    with drawing(ax or panels(size=(8.6, 1.8))[0]) as ax:
        for row, cells in enumerate(_LAYOUT):
            for start, text in zip(_COLUMN_STARTS, cells, strict=True):
                ax.text(start, row + 0.5, text, va="center", weight="normal" if row else "bold")
        ax.hlines([0, 1, 3, 4], 0, 1, color=style.GREY, lw=[1.5, 0.8, 0.8, 1.5])
        ax.set(xlim=(0, 1), ylim=(4.1, -0.1))
        ax.set_axis_off()
    return ax


def draw_pattern(ax: Axes, fit: LeastSquares, table: pd.DataFrame, against: str) -> None:
    """A made-up fit's studentized residuals, against the column that shows its fault."""
    draw = draw_in_order if against == "time" else draw_residuals
    draw(ax, table[against].to_numpy()[fit.sample.used], fit.influence.studentized)


def gallery(*, seed: int = 1) -> Figure:
    """Twelve patterns of residuals, each from a line fitted to simulated data.

    Examples
    --------
    >>> rk.plot.gallery().axes[1].get_title("left")
    'Widening'
    """
    tables = [pattern.table(1, seed) for pattern in PATTERNS.values()]
    with drawing_panels(4, 3, size=(9.4, 6.4), sharey=True) as figure:
        for ax, (name, pattern), table in zip(figure.axes, PATTERNS.items(), tables, strict=True):
            draw_pattern(ax, lm("y ~ x", table), table, pattern.against)
            for line in ax.lines:
                line.set_markersize(3.2)
            unused = pattern.against == "z"  # against x, a straight trend would be impossible
            residual_frame(ax, "z, another variable (not x)" if unused else pattern.against, "")
            ax.set_title(name.capitalize() + ": against z" * unused, fontsize="small")
        figure.supylabel("Studentized residual", fontsize="medium")
    return figure


def qq_gallery(*, seed: int = 1) -> Figure:
    """QQ plots of the residuals of 150 rows, for six shapes of error.

    Examples
    --------
    >>> rk.plot.qq_gallery().axes[1].get_title("left")
    'Skewed right'
    """
    fits = {shape: shaped_fit(shape, 150, seed) for shape in SHAPES}
    with drawing_panels(3, 2, sharex=True, sharey=True) as figure:
        for ax, (shape, fit) in zip(figure.axes, fits.items(), strict=True):
            draw_qq(ax, fit.influence.studentized)
            marks.name_axes(ax, NORMAL_SCORE, "Studentized residual", shape.capitalize())
            ax.label_outer()
    return figure
