"""One predictor at a time: within each group, or with the other predictors taken out."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.formula.tree import unquoted
from regkit.plot import marks, style
from regkit.plot.figure import drawing, drawing_panels
from regkit.plot.influence import named_points
from regkit.stats import dependence
from regkit.stats.curves import grid, heights_at, sole_predictor
from regkit.stats.fit import Fit
from regkit.stats.least_squares import LeastSquares
from regkit.stats.predictors import adjusted_pair, require_slopes

_MOST_FACETS = 12
POOLED = style.LINE.but(color=style.GREY, ls=(0, (1, 1.2)))


def by_group(fit: Fit, column: str) -> Figure:
    """A panel for each group, with its own line and the pooled one. R: ``facet_wrap(~ column)``.

    Examples
    --------
    >>> pooled = rk.lm("bill_depth ~ bill_length", rk.load("penguins"))
    >>> [ax.get_title("left") for ax in rk.plot.by_group(pooled, "species").axes]
    ['species: Adelie', 'species: Chinstrap', 'species: Gentoo']
    """
    predictor = sole_predictor(fit, "plot.by_group")
    if (count := len(dependence.groups_of(fit.sample, column)[1])) > _MOST_FACETS:
        raise RegkitError(
            f"plot.by_group needs at most {_MOST_FACETS} groups, but {column!r} has {count:,}. "
            "Merge some, or choose another column."
        )
    fits, across = dependence.by_group(fit, column), 2 if count == 4 else min(count, 3)
    with drawing_panels(across, -(-count // across), sharex=True, sharey=True) as figure:
        for spare in figure.axes[count:]:
            spare.remove()
        for ax, (name, own) in zip(figure.axes, fits.items(), strict=True):
            marks.points(ax, own.sample.values[predictor], own.sample.y)
            for model, look in [(fit, POOLED), (own, style.LINE)]:
                along = grid(model.sample)
                ax.plot(along, heights_at(model, along), **look)
            marks.name_data_axes(ax, fit.sample, predictor)
            ax.set_title(wording.shorten(f"{column}: {name}", 26))
            ax.tick_params(labelbottom=True)
        for ax in figure.axes:
            ax.yaxis.label.set_visible(figure.axes.index(ax) % across == 0)
        marks.legend(figure.axes[0], {"This group": style.LINE, "All rows": POOLED})
    return figure


def added_variable(fit: LeastSquares, term: str, *, ax: Axes | None = None) -> Axes:
    """The response against one term, with the other terms taken out of both. R: ``car::avPlot``.

    It names the three rows that move the term's coefficient most.

    Examples
    --------
    >>> fit = rk.lm("volume ~ diameter + height", rk.load("trees"))
    >>> rk.plot.added_variable(fit, "height").get_xlabel()
    'Height (ft), adjusted'
    """
    x, y = adjusted_pair(require_slopes(fit, "plot.added_variable"), term)
    slope = float(fit.coef[term])
    pull = np.abs(x * fit.influence.deleted * fit.sample.root_weights)  # on this coefficient
    with drawing(ax) as ax:
        named_points(ax, fit, x, y, pull)
        draw_through_origin(ax, x, slope, style.LINE)
        marks.legend(ax, {f"Slope {wording.number(slope, 3)}": style.LINE})
        name_adjusted_axes(ax, fit, term, "adjusted")
    return ax


def draw_through_origin(ax: Axes, x: Floats, slope: float, look: style.Look) -> None:
    ends = np.array([x.min(), x.max()])
    ax.plot(ends, slope * ends, **look)


def name_adjusted_axes(ax: Axes, fit: LeastSquares, term: str, how: str) -> None:
    names = fit.sample.describe(unquoted(term)), marks.response_name(fit.sample)
    x, y = (f"{wording.shorten(name, 30)}, {how}" for name in names)
    marks.name_axes(ax, x, y)
