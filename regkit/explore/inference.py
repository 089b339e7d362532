"""How a slope varies over the samples of a known world."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.arrays import Floats
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.plot import marks, style
from regkit.plot.histograms import bars
from regkit.stats.simulate import TrueLine

_FAINT = style.LINE.but(color=style.GREY, lw=0.6, alpha=0.55, zorder=1)
_SLOPE = "Slope (beats/min per year)"


def _ages(n: int, sd: float) -> Floats:
    """Ages with mean 50 and this SD. Steps of the golden ratio fill a range evenly at any n."""
    places = np.arange(n) * (5**0.5 - 1) / 2 % 1
    return 50 + sd * (places - places.mean()) / places.std(ddof=1)


def many_samples() -> Explorer:
    """The lines and slopes of 500 studies of a world where heart rate is 220 - age, plus noise.

    Controls: ``n``, ``sigma``, and ``spread``, the SD of the ages.

    Examples
    --------
    >>> round(rk.explore.many_samples().set(n=101, sigma=20, spread=10).numbers["theory"], 3)
    0.2
    """
    shocks = np.random.default_rng(1).standard_normal((500, 200))
    ends = np.array([20.0, 80.0])
    sliders = {
        "n": controls.whole_slider("People, n", 10, 200, 20),
        "sigma": controls.slider("Noise, σ", 4, 24, 16, step=0.5),
        "spread": controls.slider("SD of the ages", 4, 16, 8, step=0.25),
    }

    def scene(lines: Axes, slopes: Axes) -> Frame:
        lines.set(xlim=ends, ylim=(90, 260))
        marks.name_axes(lines, "Age (years)", "Maximum heart rate (beats/min)", "25 studies' lines")
        looks = {"True line": style.RIVAL_LINE, "One study's data": style.POINTS}
        marks.legend(lines, looks, "upper right")
        slopes.set(xlim=(-3, 1), ylim=(0, 125))
        marks.name_axes(slopes, _SLOPE, "Studies", "500 studies' slopes")
        marks.legend(slopes, {"Theory": style.SMOOTH}, "upper right")

        def frame(n: int, sigma: float, spread: float) -> Reading:
            truth, ages = TrueLine(220, -1, sigma), _ages(n, spread)
            noise = shocks[:, :n]
            fits = truth.fit_lines(ages, noise)
            heights = fits.intercept[:25, None] + fits.slope[:25, None] * ends
            marks.curves(lines, ends, heights, _FAINT)
            marks.points(lines, ages, truth.mean_at(ages) + truth.sigma * noise[0])
            lines.plot(ends, truth.mean_at(ends), **style.RIVAL_LINE)

            # The bars narrow with the slopes, so only the histogram's width changes.
            theory, z = float(core.slope_sd(sigma, ages)), np.linspace(-4.2, 4.2, 85)
            bars(slopes, fits.slope, truth.slope + theory * z[::4])
            expected = len(noise) * (z[4] - z[0]) * core.normal_density(z)
            slopes.plot(truth.slope + theory * z, expected, **style.SMOOTH)
            mean, sd = float(fits.slope.mean()), float(fits.slope.std(ddof=1))
            beyond = np.count_nonzero(np.abs(fits.slope - truth.slope) > 2)
            return Reading(
                f"The true slope is -1. The 500 fitted slopes have mean {mean:.2f} and SD "
                f"{sd:.3f}; theory gives an SD of {theory:.3f}."
                + (f" Off the chart: {beyond}." if beyond else ""),
                mean=mean,
                sd=sd,
                theory=theory,
            )

        return frame

    return live(scene, sliders, columns=2)


def coverage() -> Explorer:
    """The confidence intervals of 1,000 studies of a known slope, and how many hold it.

    Controls: ``level``, ``n``, ``sigma``, and ``multiplier``, which is ``"t"`` or ``"normal"``.

    Examples
    --------
    >>> rk.explore.coverage().set(n=4, multiplier="normal").numbers["covered"] < 0.9
    True
    """
    noise = np.random.default_rng(1).standard_normal((1000, 100))
    sliders = {
        "level": controls.slider("Level", 0.5, 0.99, 0.95, step=0.01),
        "n": controls.whole_slider("People, n", 4, 100, 30),
        "sigma": controls.slider("Noise, σ", 4, 24, 16, step=0.5),
        "multiplier": controls.menu("Multiplier", ["t", "normal"], "t"),
    }

    def scene(intervals: Axes, tally: Axes) -> Frame:
        intervals.set(xlim=(0, 61), ylim=(-3.5, 1.5))
        intervals.axhline(-1, **style.RIVAL_LINE.but(lw=1.5))
        looks = {"Truth": style.RIVAL_LINE, "A miss": _CROSS}
        above = {"bbox_to_anchor": (1, 1), "borderaxespad": 0}  # long intervals fill the panel
        marks.legend(intervals, looks, "lower right", ncols=2, **above)
        marks.name_axes(intervals, "Study", _SLOPE, "The first 60")
        tally.set(xlim=(0, 1050), ylim=(30, 102))
        marks.legend(tally, {"Promised": style.GUIDE}, "lower right")
        marks.name_axes(tally, "Studies so far", "Holding the truth (%)", "All 1,000")

        def frame(level: float, n: int, sigma: float, multiplier: Any) -> Reading:
            truth = TrueLine(220, -1, sigma)
            fits = truth.fit_lines(_ages(n, 10), noise[:, :n])
            critical = core.t_multiplier(level, n - 2 if multiplier == "t" else np.inf)
            margin = critical * fits.std_error
            lower, upper, studies = fits.slope - margin, fits.slope + margin, np.arange(1, 1001)
            holds = (lower <= truth.slope) & (truth.slope <= upper)

            hits, misses = np.flatnonzero(holds[:60]), np.flatnonzero(~holds[:60])
            for shown, look in [(hits, _HIT), (misses, _MISS)]:
                marks.segments(intervals, studies[shown], lower[shown], upper[shown], look)
            intervals.plot(studies[misses], fits.slope[misses].clip(-3.4, 1.4), **_CROSS)
            tally.plot([0, 1000], [100 * level] * 2, **style.GUIDE)
            running = 100 * holds.cumsum() / studies
            tally.plot(studies[9::5], running[9::5], **style.LINE.but(color=style.BLUE, lw=1.5))
            width = float(2 * margin.mean())
            return Reading(
                f"{holds.sum():,} of 1,000 intervals hold the true slope ({holds.mean():.1%}), "
                f"where {level:.0%} was promised. The multiplier is {critical:.2f}, and the "
                f"average width {width:.2f}.",
                covered=float(holds.mean()),
                width=width,
            )

        return frame

    return live(scene, sliders, columns=2, widths=(2, 1))


_HIT = style.SEGMENT.but(color=style.BLUE)
_MISS = style.SEGMENT.but(lw=2.2)
_CROSS = style.LEFT_OUT.but(ms=8)
