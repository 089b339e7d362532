"""The analysis-of-variance table, in symbols."""

from matplotlib.axes import Axes

from regkit.plot import style
from regkit.plot.base import drawing, panels

_LAYOUT = [
    ["Source", "df", "Sum of squares", "Mean square", "F"],
    ["Regression", "p − 1", "SSReg = Σ(ŷ − ȳ)²", "MSReg = SSReg/(p − 1)", "MSReg/MSE"],
    ["Residuals", "n − p", "SSE = Σ(y − ŷ)²", "MSE = SSE/(n − p)", ""],
    ["Total", "n − 1", "SST = Σ(y − ȳ)²", "SST/(n − 1)", ""],
]
_COLUMN_STARTS = [0.01, 0.17, 0.27, 0.53, 0.84]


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
