"""What each fault looks like, from data that were made to have it."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from pandas import DataFrame

from regkit.plot import marks
from regkit.plot.base import drawing_panels
from regkit.plot.residuals import draw_in_order, draw_qq, draw_residuals, residual_frame
from regkit.plot.shape import NORMAL_SCORE
from regkit.stats.faults import PATTERNS, SHAPES, shaped_fit
from regkit.stats.least_squares import LeastSquares, lm


def draw_pattern(ax: Axes, fit: LeastSquares, table: DataFrame, against: str) -> None:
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
            residual_frame(ax, pattern.against, "")
            ax.set_title(name.capitalize(), fontsize="small")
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
