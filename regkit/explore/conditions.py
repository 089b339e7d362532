"""What a fault in the errors does to the plots, in data that are made to have it."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from regkit.arrays import Floats
from regkit.errors import generator
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.explore.rows import MOST_LIVE_POINTS
from regkit.plot import marks, style
from regkit.plot.conditions import draw_qq, residual_frame
from regkit.plot.illustrations import draw_pattern
from regkit.plot.normality import NORMAL_SCORE, draw_histogram
from regkit.stats.conditions import shapiro_wilk
from regkit.stats.faults import PATTERNS, ROWS, SHAPES, shaped_fit
from regkit.stats.least_squares import lm
from regkit.stats.simulate import qq_envelope
from regkit.wording import fixed, p_equals

SAMPLES = 12


def faults() -> Explorer:
    """Give made-up data a fault, and see the residuals before and after its remedy.

    Controls: ``pattern``, one of twelve; its ``strength``, from 0 to 1; and ``sample``.

    Examples
    --------
    >>> hidden = rk.explore.faults().set(pattern="clusters hiding a fit", strength=1)
    >>> hidden.numbers["r_squared"] < 0.05
    True
    """
    sliders = {
        "pattern": controls.menu("Pattern", PATTERNS, "curved and widening"),
        "strength": controls.slider("Strength", 0, 1, 0.8, step=0.02),
        "sample": controls.whole_slider("Sample", 1, SAMPLES, 1),
    }

    def scene(data: Axes, before: Axes, after: Axes, pattern: Any) -> Frame:
        against = PATTERNS[pattern].against
        data.set(xlim=(-0.4, 10.4), ylim=(-4, 36))
        marks.name_axes(data, "x", "y", "Data and line")
        for ax, title in [(before, "Its residuals"), (after, "After the remedy")]:
            ax.set(
                xlim=marks.padded([0, ROWS if against == "time" else 10], 0.04), ylim=(-6.5, 6.5)
            )
            residual_frame(ax, against, "Studentized residual")
            ax.set_title(title)

        def frame(pattern: Any, strength: float, sample: int) -> Reading:
            fault = PATTERNS[pattern]
            table = fault.table(strength, sample)
            fit, ends = lm("y ~ x", table), np.array([0, 10])
            intercept, slope = fit.estimates.tolist()
            marks.points(data, fit.sample.values["x"], fit.sample.y, style.POINTS.but(ms=4.5))
            data.plot(ends, intercept + slope * ends, **style.LINE)
            draw_pattern(before, fit, table, against)
            draw_pattern(after, fault.cured(table), table, against)
            r_squared = float(fit.explained)
            story = f"{fault.sign}. Remedy: {fault.remedy}."
            return Reading(
                f"The slope is {fixed(slope)}, and R² is {fixed(r_squared)}. "
                + (story if strength else "At strength 0 there is no fault."),
                slope=slope,
                r_squared=r_squared,
            )

        return frame

    return live(scene, sliders, columns=3, size=(9.4, 3.4))


def qq_shapes() -> Explorer:
    """The histogram and QQ plot of residuals, for errors of six shapes and samples of many sizes.

    Controls: ``shape``, ``n`` and ``sample``.

    Examples
    --------
    >>> rk.explore.qq_shapes().set(shape="light tails", n=1000).numbers["p_value"] < 0.001
    True
    """
    sliders = {
        "shape": controls.menu("Errors", SHAPES, "skewed right"),
        "n": controls.stops("Rows, n", [10, 15, 20, 30, 50, 100, 200, 500, 1000], 100),
        "sample": controls.whole_slider("Sample", 1, SAMPLES, 1),
    }

    def scene(bars: Axes, qq: Axes) -> Frame:
        limits = (-1.04 * _REACH, 1.04 * _REACH)
        bars.set(xlim=limits, ylim=(0, 60))
        marks.legend(bars, {"Normal": style.SMOOTH}, "upper right")
        marks.name_axes(bars, "Studentized residual", "Rows (%)", "Histogram")
        qq.set(xlim=(-3.5, 3.5), ylim=limits)
        marks.legend(qq, {"95% envelope": style.BAND}, "upper left")
        marks.name_axes(qq, NORMAL_SCORE, "Studentized residual", "Normal QQ plot")

        def frame(shape: Any, n: Any, sample: int) -> Reading:
            fit = shaped_fit(shape, n, sample)
            r, test = fit.influence.studentized, shapiro_wilk(fit)
            pinned = np.clip(r, -_REACH, _REACH)
            qq.fill_between(*_envelope(n), **style.BAND)
            draw_histogram(bars, pinned, np.linspace(-_REACH, _REACH, 21), 1, each=100 / n)
            draw_qq(qq, pinned, most=MOST_LIVE_POINTS)
            beyond = np.count_nonzero(pinned != r)
            return Reading(
                f"With enough rows, the QQ plot of such errors is {SHAPES[shape][1]}. "
                f"Shapiro-Wilk W = {test.statistic:.3f}, {p_equals(test.p_value)}."
                + (f" Beyond ±{_REACH}, and drawn at the edge: {beyond}." if beyond else ""),
                w=test.statistic,
                p_value=test.p_value,
            )

        return frame

    return live(scene, sliders, columns=2)


@cache
def _envelope(n: int) -> tuple[Floats, Floats, Floats]:
    return qq_envelope(shaped_fit("normal", n, 0), 0.95, generator(0))


_REACH = 5
