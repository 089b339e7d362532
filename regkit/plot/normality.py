"""The shape of the residuals, and of the response, beside what the model expects."""

from contextlib import suppress

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.arrays import Floats
from regkit.errors import generator, require_level, require_whole
from regkit.plot import marks, style
from regkit.plot.conditions import draw_qq, residual_name
from regkit.plot.figure import drawing
from regkit.plot.histograms import bars
from regkit.plot.influence import MEASURES, influence_of
from regkit.plot.point_labels import largest, name_rows
from regkit.stats.fit import Fit, residuals_of
from regkit.stats.least_squares import LeastSquares
from regkit.stats.original_scale import NoInverseError, Response
from regkit.stats.simulate import null_responses, qq_envelope

NORMAL_SCORE = "Normal score"


def draw_histogram(ax: Axes, values: Floats, edges: Floats, sd: float, each: float = 1) -> None:
    """Bars, and the counts that N(0, sd²) would give. A row counts as ``each``."""
    bars(ax, values, edges, each)
    along = np.union1d(edges, sd * np.linspace(-3, 3, 80))
    expected = each * len(values) * (edges[1] - edges[0]) * core.normal_density(along, sd)
    ax.plot(along, expected, **style.SMOOTH)


def histogram(fit: Fit, *, ax: Axes | None = None) -> Axes:
    """The residuals' histogram, with a normal curve of their spread. R: ``hist(residuals(fit))``.

    Examples
    --------
    >>> rk.plot.histogram(rk.lm("mass ~ flipper", rk.load("penguins"))).get_xlabel()
    'Residual (g)'
    """
    e = residuals_of(fit, "plot.histogram")
    spread = fit.sigma if fit.sigma > 0 else float(np.sqrt(e @ e / fit.n))
    low, high = min(e.min(), -3 * spread), max(e.max(), 3 * spread)
    edges = np.linspace(low, high, min(int(2.5 * fit.n ** (1 / 3)) + 5, 70))
    with drawing(ax) as ax:
        draw_histogram(ax, e, edges, spread)
        ax.set_ylim(0, 1.1 * max(np.histogram(e, edges)[0].max(), ax.dataLim.ymax))
        marks.legend(ax, {"Normal": style.SMOOTH}, "upper right")
        marks.name_axes(ax, residual_name(fit), "Rows")
    return ax


def qq(
    fit: Fit, *, envelope: bool = True, level: float = 0.95, seed: int = 0, ax: Axes | None = None
) -> Axes:
    """Sorted studentized residuals against normal scores. R: ``plot(fit, which = 2)``.

    The line passes through the quartiles. The ``envelope`` is simulated from the fit, and holds
    each point, not all at once, with chance ``level``. A robust fit shows its raw residuals,
    with no envelope.

    Examples
    --------
    >>> rk.plot.qq(rk.lm("volume ~ diameter", rk.load("trees"))).get_xlabel()
    'Normal score'
    """
    values, name = residuals_of(fit, "plot.qq"), residual_name(fit)
    require_level(level)
    rng = generator(seed)
    with drawing(ax) as ax:
        if isinstance(fit, LeastSquares):
            values, name = fit.influence.studentized, MEASURES["studentized"]
            if envelope:
                ax.fill_between(*qq_envelope(fit, level, rng), **style.BAND)
                marks.legend(ax, {f"{100 * level:g}% envelope": style.BAND}, "upper left")
        draw_qq(ax, values)
        top, n = largest(np.abs(values)), np.count_nonzero(~np.isnan(values))
        ranks = [(values < values[k]).sum() + (values[:k] == values[k]).sum() for k in top]
        name_rows(ax, core.normal_scores(int(n))[ranks], values[top], fit.sample.labels[top])
        marks.name_axes(ax, NORMAL_SCORE, name)
    return ax


def predictive_check(
    fit: LeastSquares, *, samples: int = 50, seed: int = 0, ax: Axes | None = None
) -> Axes:
    """The response's density, over those of responses simulated from the fit.

    A transformed response is shown on its original scale, if it has one.
    R: ``performance::check_predictions``.

    Examples
    --------
    >>> fit = rk.lm("log(mpg) ~ weight", rk.load("auto"))
    >>> rk.plot.predictive_check(fit).get_xlabel()
    'Fuel economy (miles per gallon)'
    """
    influence_of(fit, "plot.predictive_check")
    require_whole("samples", samples, 1)
    observed, name = fit.sample.y, marks.response_name(fit.sample)
    simulated = null_responses(fit, samples, generator(seed))
    with suppress(NoInverseError):
        response = Response.of(fit.sample)
        observed, name = response.values, fit.sample.describe(response.name)
        simulated = (response.back(y) for y in simulated)
    along = np.linspace(*marks.padded(observed, 0.2), 400)
    width = core.bandwidth(observed) or np.ptp(along) / 50
    faint = style.SEGMENT.but(color=style.SKY, lw=0.7, alpha=0.5)
    with drawing(ax) as ax:
        ax.plot(along, np.transpose([core.density(y, along, width) for y in simulated]), **faint)
        ax.plot(along, core.density(observed, along, width), **style.LINE)
        marks.legend(ax, {"Observed": style.LINE, "Simulated": faint.but(alpha=1)}, "upper right")
        ax.set_ylim(bottom=0)
        marks.name_axes(ax, name, "Density")
    return ax
