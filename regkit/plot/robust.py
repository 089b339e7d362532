"""Rival lines through the same data, and the weights and losses behind the robust ones."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from regkit.arrays import Floats
from regkit.core.losses import Bisquare, Hampel, Huber, Lp
from regkit.errors import RegkitError
from regkit.plot import marks, style
from regkit.plot.figure import drawing, drawing_panels
from regkit.plot.point_labels import largest, name_rows, positions
from regkit.stats.cross_validation import ModelSet
from regkit.stats.curves import grid, heights_at, sole_predictor
from regkit.stats.fit import Fit, require_fit
from regkit.stats.robust import Robust

WEIGHTLESS = style.POINTS.but(mfc="none", mec=style.GREY, mew=0.8, ms=8, alpha=1)
SCALED_RESIDUAL = "Residual ÷ scale, u"


def rival_line(position: int) -> style.Look:
    """The first line is the plain one, and none has the colour of the points."""
    return style.series_line(position) if position else style.LINE


def fits(fits: Mapping[Any, Fit], *, ax: Axes | None = None) -> Axes:
    """Several fits to the same data, on the response's original scale. In R, one ``abline`` each.

    Examples
    --------
    >>> phones = rk.load("phones")
    >>> lines = {name: rk.robust("calls ~ year", phones, method=name) for name in ["huber", "mm"]}
    >>> rk.plot.fits(lines).get_ylabel()
    'Calls in Belgium (millions)'
    """
    models = ModelSet.of(fits, "plot.fits")
    predictor, *others = {sole_predictor(fit, "plot.fits") for fit in models.fits.values()}
    if others:
        raise RegkitError("plot.fits needs fits with the same predictor. Draw each with plot.fit.")
    sample, looks = models.first.sample, {}
    along = grid(sample)
    with drawing(ax) as ax:
        marks.points(ax, sample.values[predictor], models.observed)
        for position, (name, fit) in enumerate(models.fits.items()):
            looks[str(name)] = rival_line(position)
            curve = models.inverses[position](heights_at(fit, along))
            ax.plot(along, curve, **looks[str(name)])
        marks.stay_near(ax, models.observed)
        marks.legend(ax, looks, handlelength=3)
        marks.name_data_axes(ax, sample, predictor, sample.describe(models.target))
    return ax


def weights(fit: Fit, *, ax: Axes | None = None) -> Axes:
    """Each row's weight in a robust fit, in the table's order. Rows below 0.5 are named.

    In R: ``plot(weights(fit, type = "robustness"))``.

    Examples
    --------
    >>> rk.plot.weights(rk.robust("calls ~ year", rk.load("phones"))).get_ylabel()
    'Weight in the fit'
    """
    require_fit(fit, "plot.weights")
    if not isinstance(fit, Robust) or fit.method.loss is None:
        raise RegkitError(
            "plot.weights needs a fit that chooses its own weights: rk.robust with method 'mm', "
            "'huber', 'hampel' or 'bisquare'."
        )
    position, given = positions(fit), np.asarray(fit.weights)
    named = largest(np.where(given < 0.5, np.abs(fit.residual_values), np.nan), 8)
    with drawing(ax) as ax:
        marks.points(ax, position, given)
        marks.cutoff(ax, 0.5)
        name_rows(ax, position[named], given[named], fit.sample.labels[named])
        ax.set_ylim(-0.12, 1.05)
        marks.name_axes(ax, "Position in the table", "Weight in the fit")
    return ax


def weighted_points(ax: Axes, x: Floats, y: Floats, weights: Floats) -> None:
    """Dots whose areas are the weights. In a ring of full size, a dot of no weight still shows."""
    areas = WEIGHTLESS["ms"] ** 2 * weights
    ax.scatter(x, y, areas, color=style.BLUE, lw=0, zorder=2.5)


def losses() -> Figure:
    """The cost ρ, the pull ψ and the weight w of a residual, under four losses.

    Examples
    --------
    >>> [ax.get_title("left") for ax in rk.plot.losses().axes]
    ['Cost', 'Pull', 'Weight']
    """
    u = np.linspace(-9, 9, 361)
    named = {"Squares": Lp(2), "Huber": Huber(), "Hampel": Hampel(), "Bisquare": Bisquare()}
    looks = {name: rival_line(position) for position, name in enumerate(named)}
    with drawing_panels(3) as figure:
        cost, pull, weight = figure.axes
        for name, loss in named.items():
            cost.plot(u, loss.rho(u), **looks[name])
            pull.plot(u, loss.psi(u), **looks[name])
            weight.plot(u, loss.weight(u), **looks[name])
        cost.set_ylim(0, 22)
        pull.set_ylim(-3, 3)
        marks.name_axes(cost, SCALED_RESIDUAL, "ρ(u)", "Cost")
        marks.name_axes(pull, SCALED_RESIDUAL, "ψ(u)", "Pull")
        marks.name_axes(weight, SCALED_RESIDUAL, "w(u)", "Weight")
        figure.legend(cost.lines, looks, loc="outside lower center", ncols=4, handlelength=3)
    return figure
