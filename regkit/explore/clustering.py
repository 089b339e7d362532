"""Rows that come in groups, and what that does to an interval."""

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.arrays import Floats
from regkit.errors import generator
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.plot import marks, style
from regkit.stats.simulate import TrueLine

GROUPS, STUDIES, LARGEST = 30, 2000, 40


def clusters() -> Explorer:
    """Thirty classes, whose pupils share an x and a part of their errors: see intervals fail.

    Controls: the ``size`` of a class, and the ``correlation`` of two classmates' errors.

    Examples
    --------
    >>> now = rk.explore.clusters().set(size=40, correlation=0.15).numbers
    >>> round(now["usual"], 1), round(now["clustered"], 1)
    (0.5, 0.9)
    """
    rng, x = generator(7), np.linspace(0, 10, GROUPS)
    shared, own = rng.standard_normal((2, STUDIES, GROUPS))
    chances, pupils = rng.standard_normal(STUDIES), rng.standard_normal((LARGEST, GROUPS))
    sliders = {
        "size": controls.whole_slider("Pupils in a class", 1, LARGEST, 20),
        "correlation": controls.slider("Correlation in a class", 0, 0.5, 0.15, step=0.01),
    }

    def scene(data: Axes, tally: Axes) -> Frame:
        data.set(xlim=(-0.4, 10.4), ylim=(-4, 7))
        marks.legend(data, {"A pupil": style.POINTS, "A class's mean": style.MARKED}, "upper left")
        marks.name_axes(data, "x, the same for a whole class", "y", "One study")
        tally.set(xlim=(-0.6, 1.6), ylim=(0, 104))
        tally.set_xticks([0, 1], ["Usual", "Clustered"])
        marks.cutoff(tally, 95, "promised")
        marks.name_axes(
            tally, "Standard error", "Intervals that hold β₁ (%)", f"{STUDIES:,} studies"
        )

        def frame(size: int, correlation: float) -> Reading:
            alike, apart = correlation**0.5, (1 - correlation) ** 0.5
            y = 0.3 * x + alike * shared[0] + apart * pupils[:size]
            marks.points(data, np.tile(x, size), y.ravel(), style.POINTS.but(ms=4), most=1200)
            data.plot(x, y.mean(axis=0), **style.MARKED.but(ms=5))
            usual, clustered = _coverage(
                x, alike * shared + apart * own / size**0.5, size, apart**2, chances
            )
            bar = style.SEGMENT.but(lw=36, color=style.SKY, solid_capstyle="butt")
            marks.segments(tally, [0, 1], 0, [100 * usual, 100 * clustered], bar)
            return Reading(
                f"With {GROUPS * size:,} pupils, the usual 95% interval holds the true slope in "
                f"{usual:.0%} of studies. With clustered standard errors it does in "
                f"{clustered:.0%}.",
                usual=usual,
                clustered=clustered,
            )

        return frame

    return live(scene, sliders, columns=2, widths=(2, 1))


def _coverage(
    x: Floats, means: Floats, size: int, variance: float, chances: Floats
) -> tuple[float, float]:
    """From each study's class means alone: what varies within classes moves no slope."""
    fits, n, dx = TrueLine(0, 0, 1).fit_lines(x, means), GROUPS * size, x - x.mean()
    e = means - fits.intercept[:, None] - fits.slope[:, None] * x
    # Its sum of squares is a χ² on 30 df or more, which is as good as normal.
    within = variance * (n - GROUPS + (2 * (n - GROUPS)) ** 0.5 * chances)
    s = core.residual_sd(size * core.sum_of_squares(e) + within, n - 2)
    meat = core.sum_of_squares(e * dx) * GROUPS / (GROUPS - 1) * (n - 1) / (n - 2)
    usual = core.t_multiplier(0.95, n - 2) * core.slope_sd(s, x) / size**0.5
    clustered = core.t_multiplier(0.95, GROUPS - 1) * np.sqrt(meat) / (dx @ dx)
    misses = np.abs(fits.slope)
    return float(np.mean(misses <= usual)), float(np.mean(misses <= clustered))
