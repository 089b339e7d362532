"""Two ways to say what a curve does: its slope at a point, and its change over a step."""

import numpy as np
from matplotlib.axes import Axes

from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Reading, Values
from regkit.plot import marks, style
from regkit.plot.effects import FAINT_POINTS, STEP, draw_step
from regkit.stats.curves import rows_at, sole_predictor
from regkit.stats.effects import Curve
from regkit.stats.fit import Fit
from regkit.stats.least_squares import lm
from regkit.tables.datasets import load
from regkit.wording import number


def tangent(fit: Fit | None = None) -> Explorer:
    """Slide a tangent and a step along the fitted curve, on the original scale and the model's.

    If the model is a straight line in a transformed predictor, the second panel shows that line.

    Takes any fit with one numeric predictor. Controls: ``x`` and ``step``. Its numbers are the
    ``slope``, the ``change`` with its ``std_error``, and the tangent's ``guess`` at that change,
    all on the original scale; and the ``model_slope`` and ``model_change``.

    Examples
    --------
    >>> now = rk.explore.tangent().set(x=100, step=50).numbers
    >>> round(now["change"], 1), round(now["guess"], 1)
    (-6.3, -9.2)
    """
    if fit is None:
        fit = lm("log(mpg) ~ log(horsepower)", load("auto"))
    predictor = sole_predictor(fit, "tangent")
    return _Tangent(
        *(Curve.of(fit, predictor, scale, "tangent") for scale in ("original", "model"))
    )


class _Tangent(Explorer):
    def __init__(self, original: Curve, model: Curve) -> None:
        self.curves = [original] if original.response.linear else [original, model]
        self.original, self.model, self.fit = original, model, original.fit
        low, high = original.x.min(), original.x.max()
        if low == high:
            raise RegkitError(f"tangent needs a predictor that varies, and it is always {low:g}.")
        x = controls.slider(original.variable, low, high, (low + high) / 2)
        step = controls.slider("Step", 0, (high - low) / 3, 0)
        x.value = x.step * round((0.85 * low + 0.15 * high) / x.step)
        step.value = float(f"{0.7 * step.max:.1g}")
        self.along = np.linspace(low, high + step.max, 161)
        terms = self.fit.sample.terms[self.fit.sample.intercept :]
        self.term = terms[0] if len(terms) == 1 and terms[0] != original.variable else None
        super().__init__({"x": x, "step": step}, columns=len(self.curves))

    def _across(self, curve: Curve, x: Floats) -> Floats:
        """Where a panel puts these values of the predictor."""
        return rows_at(self.fit.sample, x)[:, -1] if self._straightened(curve) else x

    def _straightened(self, curve: Curve) -> bool:
        return curve is self.model and self.term is not None

    def still(self, *axes: Axes) -> None:
        sample, beyond = self.fit.sample, self.along > self.original.x.max()
        mean = self.fit.mean_at(rows_at(sample, self.along))
        titles = ["Original scale: drag either end", "The model's scale"]
        for ax, curve, title in zip(axes, self.curves, titles, strict=False):
            y, heights = curve.response.values, curve.response.curve(mean)
            along = self._across(curve, self.along)
            marks.points(ax, self._across(curve, curve.x), y, FAINT_POINTS)
            ax.plot(along[~beyond], heights[~beyond], **style.LINE)
            ax.plot(along[beyond], heights[beyond], **style.LINE.but(ls=":"))
            in_view = np.clip(heights, *marks.padded(y, 0.6))
            ax.set_xlim(marks.padded(along[np.isfinite(along)], 0.03))
            ax.set_ylim(marks.padded([*y, *in_view]))
            ax.set_title(title)
            up = sample.describe(curve.response.name)
            if self._straightened(curve):
                marks.name_axes(ax, str(self.term), up)
            else:
                marks.name_data_axes(ax, sample, curve.variable, up)
        looks = {"Fitted curve": style.LINE, "Tangent": style.RIVAL_LINE, "Step": STEP}
        marks.legend(
            axes[0], looks, marks.free_corner(self.original.x, self.original.response.values)
        )

    def moving(self, *axes: Axes) -> Reading:
        x, step, ends = self["x"], self["step"], self._ends()
        try:
            heights = [[curve.height(end) for end in ends] for curve in self.curves]
            slopes = [curve.slope(x).estimate for curve in self.curves]
        except RegkitError as refusal:
            return Reading(str(refusal))
        run = np.array([-0.3, 1.1]) * self.controls["step"].max
        for ax, curve, (old, new), slope in zip(axes, self.curves, heights, slopes, strict=True):
            if not self._straightened(curve):  # a straight line is its own tangent
                ax.plot(x + run, old.estimate + slope * run, **style.RIVAL_LINE.but(zorder=3.5))
            draw_step(ax, self._across(curve, ends), np.array([old.estimate, new.estimate]))

        old, new = heights[0]
        change, guess = new - old, slopes[0] * step
        (error,) = self.original.standard_errors([change])
        model_change = (self.model.height(ends[1]) - self.model.height(x)).estimate
        model_slope = self.model.slope(x).estimate
        sentence = (
            f"At {self.original.variable} = {x:,.10g} the slope is {number(slopes[0], 3)}, so over "
            f"a step of {step:,.10g} the tangent changes by {number(guess, 3)}. The curve, "
            f"{self.original.response.centre}, goes from {number(old.estimate, 3)} to "
            f"{number(new.estimate, 3)}: a change of {number(change.estimate, 3)} "
            f"(standard error {number(error, 2)})."
        )
        if len(self.curves) > 1:
            sentence += (
                f" For {self.model.response.name}, the change is {number(model_change, 3)}, and "
                f"the slope is {number(model_slope, 3)} for each unit of {self.model.variable}."
            )
        return Reading(
            sentence
            + (" The step ends beyond the data." if ends[1] > self.original.x.max() else ""),
            slope=slopes[0],
            guess=guess,
            change=change.estimate,
            std_error=float(error),
            model_slope=model_slope,
            model_change=model_change,
        )

    def handles(self) -> Floats:
        mean = self.fit.mean_at(rows_at(self.fit.sample, self._ends()))
        places = np.column_stack([self._ends(), self.original.response.curve(mean)])
        return places if np.isfinite(places).all() else places[:0]

    def dragged(self, handle: int, x: float, y: float) -> Values:
        name, value = ("step", x - self["x"]) if handle else ("x", x)
        unit = self.controls[name].step
        return {name: unit * round(value / unit)}

    def _ends(self) -> Floats:
        return np.array([self["x"], self["x"] + self["step"]])
