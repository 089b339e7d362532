"""Predictors that overlap: what that does to their coefficients, and what each has of its own."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from regkit import core, wording
from regkit.arrays import Floats, Ints
from regkit.errors import generator
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.explore.rows import MOST_LIVE_POINTS, drawn_note
from regkit.plot import marks, style
from regkit.plot.predictors import draw_through_origin, name_adjusted_axes
from regkit.stats.least_squares import LeastSquares, lm
from regkit.stats.predictors import adjusted_pair, centred_pair, require_slopes
from regkit.stats.simulate import fit_many, uncorrelated_pair
from regkit.tables.datasets import load
from regkit.wording import fixed, number

ROWS, STUDIES = 50, 300


def collinearity() -> Explorer:
    """Make two predictors alike, and watch the estimates of 300 studies of y = x₁ + x₂ + error.

    Controls: ``correlation``, of the predictors, and ``sigma``.

    Examples
    --------
    >>> round(rk.explore.collinearity().set(correlation=0.9).numbers["vif"], 2)
    5.26
    """
    rng = generator(2)
    first, spare = uncorrelated_pair(ROWS, rng)
    noise = rng.standard_normal((STUDIES, ROWS))
    sliders = {
        "correlation": controls.slider("Correlation", 0, 0.99, 0.95, step=0.01),
        "sigma": controls.slider("Noise, σ", 0.5, 1.5, 1.5, step=0.1),
    }

    def scene(design: Axes, estimates: Axes) -> Frame:
        design.set(xlim=(-3.2, 3.2), ylim=(-3.2, 3.2))
        marks.name_axes(design, "x₁", "x₂", "The two predictors")
        estimates.set(xlim=(-4, 6), ylim=(-4, 6))
        estimates.axhline(0, **style.GUIDE)
        estimates.axvline(0, **style.GUIDE)
        marks.legend(estimates, {"The truth": style.MARKED}, "upper right")
        title = f"Their coefficients in {STUDIES} studies"
        marks.name_axes(estimates, "Estimate b₁", "Estimate b₂", title)

        def frame(correlation: float, sigma: float) -> Reading:
            r = correlation
            second = r * first + (1 - r**2) ** 0.5 * spare
            x = np.column_stack([np.ones(ROWS), first, second])
            _, b1, b2 = fit_many(x, first + second + sigma * noise)[0].T
            marks.points(design, first, second)
            marks.points(estimates, b1, b2)
            estimates.plot(1, 1, **style.MARKED)
            vif, negative = float(core.vif(x)[0]), float((b1 < 0).mean())
            sd, sd_of_sum = float(b1.std(ddof=1)), float((b1 + b2).std(ddof=1))
            return Reading(
                f"VIF is {fixed(vif)}, so each standard error is multiplied by {fixed(vif**0.5)}. "
                f"b₁ has SD {fixed(sd)}, and the wrong sign in {negative:.0%} of studies. "
                f"The sum b₁ + b₂ has SD {fixed(sd_of_sum)}.",
                vif=vif,
                sd=sd,
                sd_of_sum=sd_of_sum,
                negative=negative,
            )

        return frame

    return live(scene, sliders, columns=2)


def added_variable(fit: LeastSquares | None = None) -> Explorer:
    """Take the other predictors out of one term and the response, a little at a time.

    Takes any least-squares fit with a predictor. Controls: ``term``, and ``adjust``, from 0, the
    plain scatterplot, to 1, the added-variable plot.

    Examples
    --------
    >>> explorer = rk.explore.added_variable()
    >>> [round(explorer.set(adjust=share).numbers["slope"], 3) for share in (0, 1)]
    [0.018, -0.022]
    """
    if fit is None:
        fit = lm("rings ~ shell_weight + whole_weight", load("abalone"))
    require_slopes(fit, "explore.added_variable")
    terms = fit.sample.terms[fit.sample.intercept :]
    options = [(wording.shorten(term, 30), term) for term in terms]
    sliders = {
        "adjust": controls.slider("Take out the others", 0, 1, 1, step=0.02),
        "term": controls.menu("Term", options, terms[-1]),
    }

    def draw_cloud(ax: Axes, cloud: Floats, shown: Ints) -> float:
        """The points and their line, whose slope is returned."""
        x, y = cloud
        slope = float(x @ y / (x @ x))
        marks.points(ax, x[shown], y[shown])
        draw_through_origin(ax, x, slope, style.LINE)
        return slope

    def scene(plain: Axes, adjusted: Axes, term: Any) -> Frame:
        whole = np.array(centred_pair(fit, term))
        own = np.array(adjusted_pair(fit, term))
        ends = [marks.thin(x, y, MOST_LIVE_POINTS) for x, y in (whole, own)]
        shown = np.union1d(*ends)
        x, y = np.hstack([whole, own])
        for ax, how in [(plain, "centred"), (adjusted, "adjusted")]:
            ax.set(xlim=marks.padded(x), ylim=marks.padded(y))
            name_adjusted_axes(ax, fit, term, how)
        plain.set_title("On its own")
        adjusted.set_title("With the other terms taken out")
        alone = draw_cloud(plain, whole, shown)

        def frame(adjust: float) -> Reading:
            slope = draw_cloud(adjusted, (1 - adjust) * whole + adjust * own, shown)
            kept = float(own[0] @ own[0] / (whole[0] @ whole[0]))
            now = f"{adjust:.0%} of the way" if adjust < 1 else "its coefficient in the full model"
            return Reading(
                f"On its own, {term} has slope {number(alone, 3)}. On the right the slope is "
                f"{number(slope, 3)}, {now}. The other terms leave {number(100 * kept, 3)}% of its "
                f"variation.{drawn_note(len(shown), fit.n)}",
                slope=slope,
                alone=alone,
                kept=kept,
            )

        return frame

    return live(scene, sliders, columns=2)
