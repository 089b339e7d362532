"""Predictors that overlap: what that does to their coefficients, and what each has of its own."""

import numpy as np
from matplotlib.axes import Axes

from regkit import core, wording
from regkit.arrays import Floats
from regkit.errors import generator
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Reading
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
    return _Collinearity()


class _Collinearity(Explorer):
    def __init__(self) -> None:
        rng = generator(2)
        self.first, self.spare = uncorrelated_pair(ROWS, rng)
        self.noise = rng.standard_normal((STUDIES, ROWS))
        super().__init__(
            {
                "correlation": controls.slider("Correlation", 0, 0.99, 0.95, step=0.01),
                "sigma": controls.slider("Noise, σ", 0.5, 1.5, 1.5, step=0.1),
            },
            columns=2,
        )

    def still(self, design: Axes, estimates: Axes) -> None:
        design.set(xlim=(-3.2, 3.2), ylim=(-3.2, 3.2))
        marks.name_axes(design, "x₁", "x₂", "The two predictors")
        estimates.set(xlim=(-4, 6), ylim=(-4, 6))
        estimates.axhline(0, **style.GUIDE)
        estimates.axvline(0, **style.GUIDE)
        marks.legend(estimates, {"The truth": style.MARKED}, "upper right")
        title = f"Their coefficients in {STUDIES} studies"
        marks.name_axes(estimates, "Estimate b₁", "Estimate b₂", title)

    def moving(self, design: Axes, estimates: Axes) -> Reading:
        r = self["correlation"]
        second = r * self.first + (1 - r**2) ** 0.5 * self.spare
        x = np.column_stack([np.ones(ROWS), self.first, second])
        _, b1, b2 = fit_many(x, self.first + second + self["sigma"] * self.noise)[0].T
        marks.points(design, self.first, second)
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
    return _AddedVariable(require_slopes(fit, "explore.added_variable"))


class _AddedVariable(Explorer):
    redraw_on = ("term",)

    def __init__(self, fit: LeastSquares) -> None:
        self.fit = fit
        terms = fit.sample.terms[fit.sample.intercept :]
        options = [(wording.shorten(term, 30), term) for term in terms]
        super().__init__(
            {
                "adjust": controls.slider("Take out the others", 0, 1, 1, step=0.02),
                "term": controls.menu("Term", options, terms[-1]),
            },
            columns=2,
        )

    def still(self, plain: Axes, adjusted: Axes) -> None:
        term = self["term"]
        self.whole = np.array(centred_pair(self.fit, term))
        self.own = np.array(adjusted_pair(self.fit, term))
        ends = [marks.thin(x, y, MOST_LIVE_POINTS) for x, y in (self.whole, self.own)]
        self.shown = np.union1d(*ends)
        x, y = np.hstack([self.whole, self.own])
        for ax, how in [(plain, "centred"), (adjusted, "adjusted")]:
            ax.set(xlim=marks.padded(x), ylim=marks.padded(y))
            name_adjusted_axes(ax, self.fit, term, how)
        plain.set_title("On its own")
        adjusted.set_title("With the other terms taken out")
        self.alone = self._draw_cloud(plain, self.whole)

    def moving(self, plain: Axes, adjusted: Axes) -> Reading:
        share, term = self["adjust"], self["term"]
        slope = self._draw_cloud(adjusted, (1 - share) * self.whole + share * self.own)
        kept = float(self.own[0] @ self.own[0] / (self.whole[0] @ self.whole[0]))
        now = f"{share:.0%} of the way" if share < 1 else "its coefficient in the full model"
        return Reading(
            f"On its own, {term} has slope {number(self.alone, 3)}. On the right the slope is "
            f"{number(slope, 3)}, {now}. The other terms leave {number(100 * kept, 3)}% of its "
            f"variation.{drawn_note(len(self.shown), self.fit.n)}",
            slope=slope,
            alone=self.alone,
            kept=kept,
        )

    def _draw_cloud(self, ax: Axes, cloud: Floats) -> float:
        """The points and their line, whose slope is returned."""
        x, y = cloud
        slope = float(x @ y / (x @ x))
        marks.points(ax, x[self.shown], y[self.shown])
        draw_through_origin(ax, x, slope, style.LINE)
        return slope
