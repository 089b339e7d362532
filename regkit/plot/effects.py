"""Pictures of what a model says about one predictor."""

import numpy as np
from matplotlib.axes import Axes

from regkit import core, wording
from regkit.arrays import Floats
from regkit.errors import require_level
from regkit.plot import marks, style
from regkit.plot.figure import drawing
from regkit.stats.effects import Curve, Step
from regkit.stats.fit import Fit

STEP = style.SMOOTH.but(lw=2.4, zorder=4)
FAINT_POINTS = style.POINTS.but(alpha=0.3)
_MOST_STEPS = 8


def slopes(
    fit: Fit, variable: str, *, scale: str = "model", level: float = 0.95, ax: Axes | None = None
) -> Axes:
    """The slope at each value of a predictor, with a pointwise band and the average slope.

    Other predictors are averaged over, in at most 20,000 rows drawn at random. R's counterpart
    is ``marginaleffects::plot_slopes``.

    Examples
    --------
    >>> fit = rk.lm("log(mpg) ~ log(weight)", rk.load("auto"))
    >>> rk.plot.slopes(fit, "weight", scale="original").get_ylabel()
    'Slope of median mpg'
    """
    curve = Curve.of(fit, variable, scale, "plot.slopes")
    require_level(level)
    along, sketch = curve.along(), curve.sketch()
    effects = [sketch.slope(x) for x in along]
    slope = np.array([effect.estimate for effect in effects])
    margin = core.t_multiplier(level, fit.df_tests) * curve.standard_errors(effects)
    average = curve.slope(curve.x).estimate
    with drawing(ax) as ax:
        ax.plot(along, slope, **style.LINE)
        ax.axhline(average, **style.RIVAL_LINE)
        looks = {"Slope at each x": style.LINE}
        if np.isfinite(margin).any():
            ax.fill_between(along, slope - margin, slope + margin, **style.BAND)
            looks[f"{100 * level:g}% interval at each x"] = style.BAND
        marks.legend(ax, looks | {f"Average: {wording.number(average, 3)}": style.RIVAL_LINE})
        marks.name_data_axes(ax, fit.sample, variable, f"Slope of {curve.response.centre}")
    return ax


def contrast(
    fit: Fit, variable: str, *, step: Step = 1, scale: str = "model", ax: Axes | None = None
) -> Axes:
    """The fitted curve, averaged over any other predictors, and a step along it.

    The step is as in :func:`regkit.contrast`. A number is shown at several places across the data.
    The curve is averaged over at most 20,000 rows drawn at random, and the change over them all.

    Examples
    --------
    >>> fit = rk.lm("log(mpg) ~ log(weight)", rk.load("auto"))
    >>> ax = rk.plot.contrast(fit, "weight", step=(2000, 3000), scale="original")
    >>> ax.get_title("left")
    'Change for 2,000 to 3,000: -11.3'
    """
    curve = Curve.of(fit, variable, scale, "plot.contrast")
    along, sketch, (old, new, name) = curve.along(), curve.sketch(), curve.ends(step)
    change = wording.number((curve.height(new) - curve.height(old)).estimate, 3)
    size, everywhere = float(np.mean(new - old)), np.ndim(old) > 0
    starts = _spread_out(size, along) if everywhere else np.array([old])
    with drawing(ax) as ax:
        marks.points(ax, curve.x, curve.response.values, FAINT_POINTS)
        ax.plot(along, [sketch.height(x).estimate for x in along], **style.LINE)
        for start in starts:
            ends = np.array([start, start + size])
            draw_step(ax, ends, np.array([sketch.height(x).estimate for x in ends]))
        ax.set_title(f"{'Average change' if everywhere else 'Change'} for {name}: {change}")
        marks.legend(ax, {f"Fitted {curve.response.centre}": style.LINE, "Step": STEP})
        marks.name_data_axes(ax, fit.sample, variable, fit.sample.describe(curve.response.name))
    return ax


def draw_step(ax: Axes, x: Floats, y: Floats) -> None:
    """From one point of a curve to another: first along, and then up or down."""
    ax.plot(x[[0, 1, 1]], y[[0, 0, 1]], **STEP.but(marker="o", markevery=[0, 2]))


def _spread_out(size: float, along: Floats) -> Floats:
    """Where a few steps of this size can start without overlapping."""
    first, last = (along[0], along[-1]) if size > 0 else (along[-1], along[0])
    return np.linspace(first, last - size, int(np.clip((last - first) / size, 1, _MOST_STEPS)))
