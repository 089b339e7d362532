"""Two ways to say what a curve does: its slope at a point, and its change over a step."""

import numpy as np
from matplotlib.axes import Axes

from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Pointer, Reading, Values, live
from regkit.plot import marks, style
from regkit.plot.effects import FAINT_POINTS, STEP, draw_step
from regkit.stats.curves import heights_at, rows_at, sole_predictor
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
    fit = lm("log(mpg) ~ log(horsepower)", load("auto")) if fit is None else fit
    predictor, sample = sole_predictor(fit, "tangent"), fit.sample
    original, model = (Curve.of(fit, predictor, on, "tangent") for on in ("original", "model"))
    curves = [original] if original.response.linear else [original, model]
    low, high = original.x.min(), original.x.max()
    if low == high:
        raise RegkitError(f"tangent needs a predictor that varies, and it is always {low:g}.")
    start = controls.slider(predictor, low, high, (low + high) / 2)
    stride = controls.slider("Step", 0, (high - low) / 3, 0)
    start.value = start.step * round((0.85 * low + 0.15 * high) / start.step)
    stride.value = float(f"{0.7 * stride.max:.1g}")
    along, terms = np.linspace(low, high + stride.max, 161), sample.terms[sample.intercept :]
    straight = model if len(terms) == 1 and terms[0] != predictor else None

    def across(curve: Curve, x: Floats) -> Floats:
        """Where a panel puts these values of the predictor."""
        return rows_at(sample, x)[:, -1] if curve is straight else x

    def scene(*axes: Axes) -> Frame:
        titles, beyond = ["Original scale: drag either end", "The model's scale"], along > high
        for ax, curve, title in zip(axes, curves, titles, strict=False):
            y, heights = curve.response.values, curve.response.curve(heights_at(fit, along))
            places, up = across(curve, along), sample.describe(curve.response.name)
            marks.points(ax, across(curve, curve.x), y, FAINT_POINTS)
            ax.plot(places[~beyond], heights[~beyond], **style.LINE)
            ax.plot(places[beyond], heights[beyond], **style.LINE.but(ls=":"))
            ax.set(xlim=marks.padded(places[np.isfinite(places)], 0.03), title=title)
            ax.set_ylim(marks.padded(np.append(y, np.clip(heights, *marks.padded(y, 0.6)))))
            if curve is straight:
                marks.name_axes(ax, terms[0], up)
            else:
                marks.name_data_axes(ax, sample, predictor, up)
        looks = {"Fitted curve": style.LINE, "Tangent": style.RIVAL_LINE, "Step": STEP}
        marks.legend(axes[0], looks, marks.free_corner(original.x, original.response.values))

        def frame(x: float, step: float) -> tuple[Reading, Pointer]:
            def dragged(handle: int, to_x: float, _: float) -> Values:
                name, value, unit = ("step", to_x - x, stride) if handle else ("x", to_x, start)
                return {name: unit.step * round(value / unit.step)}

            ends, run = np.array([x, x + step]), np.array([-0.3, 1.1]) * stride.max
            means = heights_at(fit, ends)
            handles = np.column_stack([ends, original.response.curve(means)])
            pointer = Pointer(handles if np.isfinite(handles).all() else (), dragged)
            try:
                reading = _read_step(original, model, x, step)
            except RegkitError as refusal:
                return Reading(str(refusal)), pointer
            for ax, curve in zip(axes, curves, strict=True):
                y = curve.response.curve(means)
                if curve is not straight:  # a straight line is its own tangent
                    rise = curve.slope(x).estimate * run
                    ax.plot(x + run, y[0] + rise, **style.RIVAL_LINE.but(zorder=3.5))
                draw_step(ax, across(curve, ends), y)
            return reading, pointer

        return frame

    return live(scene, {"x": start, "step": stride}, columns=len(curves))


def _read_step(original: Curve, model: Curve, x: float, step: float) -> Reading:
    old, new, slope = original.height(x), original.height(x + step), original.slope(x).estimate
    change, (error,) = (new - old).estimate, original.standard_errors([new - old])
    model_change = (model.height(x + step) - model.height(x)).estimate
    model_slope = model.slope(x).estimate
    sentence = (
        f"At {original.variable} = {x:,.10g} the slope is {number(slope, 3)}, so over a step of "
        f"{step:,.10g} the tangent changes by {number(slope * step, 3)}. The curve, "
        f"{original.response.centre}, goes from {number(old.estimate, 3)} to "
        f"{number(new.estimate, 3)}: a change of {number(change, 3)} "
        f"(standard error {number(error, 2)})."
    )
    if not original.response.linear:
        sentence += (
            f" For {model.response.name}, the change is {number(model_change, 3)}, and "
            f"the slope is {number(model_slope, 3)} for each unit of {model.variable}."
        )
    return Reading(
        sentence + (" The step ends beyond the data." if x + step > original.x.max() else ""),
        slope=slope,
        guess=slope * step,
        change=change,
        std_error=float(error),
        model_slope=model_slope,
        model_change=model_change,
    )
