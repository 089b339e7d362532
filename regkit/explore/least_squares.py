"""What least squares is looking for, and what it is estimating."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from regkit import core
from regkit.arrays import Floats
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Pointer, Reading, Values, live
from regkit.explore.rows import Pickable, fifteen_penguins
from regkit.plot import marks, style
from regkit.plot.least_squares import name_line_axes, squares
from regkit.stats.curves import line_column
from regkit.stats.least_squares import LeastSquares
from regkit.stats.simulate import TrueLine, line_design
from regkit.wording import fixed, number, shorten

_MOST_SQUARES = 25  # more would hide one another, and be slow to fill
_GRIP = style.POINTS.but(ms=10, mew=2, color=style.INK, mfc="white", alpha=1, zorder=5)


def line_by_hand(fit: LeastSquares | None = None) -> Explorer:
    """Grab a line and move it, and watch the squared residuals and their sum.

    Takes any unweighted straight-line fit. Controls: ``height``, which is the line's at the mean
    of x, and ``slope``.

    Examples
    --------
    >>> hand = rk.explore.line_by_hand()
    >>> hand.set(slope=0).numbers["sse"] > hand.set(slope=50).numbers["sse"]
    True
    """
    fit = fifteen_penguins() if fit is None else fit
    x, y = line_column(fit, "line_by_hand"), fit.sample.y
    rows, centre = Pickable(fit.sample, x), x.mean()
    shown, note = rows.positions, rows.note
    squared = shown[:: math.ceil(len(shown) / _MOST_SQUARES)]
    if len(squared) < fit.n:
        note += f" SSE counts every row; {len(squared)} show their squares."
    ends = np.array(marks.padded(x, 0.15))
    grips = np.linspace(ends[0], ends[1], 61)  # the line can be held anywhere
    low, high = marks.padded(y)
    best = fit.estimates[1]
    reach = 1.5 * max(abs(best), (high - low) / np.ptp(x))
    lift = controls.slider("Height", low, high, y.mean() + (high - low) / 25)
    turn = controls.slider("Slope", best - reach, best + reach, 0.4 * best)
    sxx, least = float(core.sum_of_squares(x - centre)), fit.sse

    def sse_for(height: float, slope: Any) -> Any:
        return core.sse_of_line(least, fit.n, sxx, height - fit.y_mean, slope - best)

    def scene(data: Axes, bowl: Axes) -> Frame:
        data.set(xlim=ends, ylim=marks.padded(y, 0.25), box_aspect=0.7)
        marks.points(data, x[shown], y[shown])
        data.set_title("Drag the middle to lift, or an end to turn")
        name_line_axes(data, fit.sample)

        top = sse_for(y.mean(), turn.max) * 0.6 + least
        for height in controls.extremes(lift):  # the curve's foot stays in view
            top = max(top, 1.25 * sse_for(height, best))
        bowl.set(xlim=marks.padded([turn.min, turn.max]), ylim=(0, top))
        bowl.yaxis.set_major_formatter(EngFormatter())
        marks.cutoff(bowl, least, "least")
        marks.name_axes(bowl, "Slope", "SSE", "The squares' total")

        def frame(height: float, slope: float) -> tuple[Reading, Pointer]:

            def line(at: Floats) -> Floats:
                return height + slope * (at - centre)

            def dragged(handle: int, to_x: float, to_y: float) -> Values:
                held, near = grips[handle] - centre, np.abs(ends - centre).min() / 3.5
                if abs(held) < near:
                    return {"height": to_y - slope * (to_x - centre)}
                # Close to the pivot, a pixel's move would spin the line.
                arm = np.sign(held) * max(np.sign(held) * (to_x - centre), near)
                return {"slope": (to_y - height) / arm}

            squares(data, x[squared], y[squared], line(x[squared]), slope)
            data.plot(ends, line(ends), **style.LINE)
            knobs = np.array([grips[3], centre, grips[-4]])
            data.plot(knobs, line(knobs), **_GRIP)

            slopes, top = np.linspace(*bowl.get_xlim(), 60), 0.97 * bowl.get_ylim()[1]
            bowl.plot(slopes, sse_for(height, slopes), **style.SMOOTH)
            sse = float(sse_for(height, slope))
            bowl.plot(slope, min(sse, top), **style.MARKED.but(marker="^" if sse > top else "D"))

            sample, intercept = fit.sample, height - slope * centre
            excess = sse / least - 1 if least else np.nan
            verdict = (
                f"{fixed(100 * excess, 1)}% above the least possible" if least else "0 is possible"
            )
            reading = Reading(
                f"Your line: {_equation(sample.response, intercept, slope, sample.terms[1])}. "
                f"SSE = {number(sse)} ({verdict}).{note}",
                intercept=float(intercept),
                sse=sse,
                excess=excess,
            )
            return reading, Pointer(np.column_stack([grips, line(grips)]), dragged)

        return frame

    return live(scene, {"height": lift, "slope": turn}, columns=2, widths=(2, 1), size=(8.6, 4))


def signal_and_noise() -> Explorer:
    """A true line with its errors, beside the line that a sample suggests, with its residuals.

    Controls: ``sigma``, ``n``, and ``sample``, the only one that brings new random errors.

    Examples
    --------
    >>> round(rk.explore.signal_and_noise().set(sigma=0).numbers["fitted_slope"], 6)
    -5.0
    """
    rng = np.random.default_rng(8)
    days, noise = rng.uniform(22, 42, 200), rng.standard_normal((20, 200))
    truth, ends = TrueLine(300, -5, 20), np.array([[1, 21], [1, 43]])
    sliders = {
        "sigma": controls.slider("Noise, σ", 0, 30, 20, step=1),
        "n": controls.whole_slider("Days, n", 5, 200, 15),
        "sample": controls.whole_slider("Sample", 1, 20, 1),
    }

    def scene(known: Axes, estimated: Axes) -> Frame:
        for ax, title in [
            (known, "The truth, with errors"),
            (estimated, "The fit, with residuals"),
        ]:
            ax.plot(ends[:, 1], truth.mean_at(ends[:, 1]), **style.RIVAL_LINE)
            ax.set(xlim=ends[:, 1], ylim=(0, 300))
            marks.name_axes(ax, "Temperature (°C)", "Tea sold (cups)", title)
        marks.legend(known, {"True line": style.RIVAL_LINE, "Error": style.SEGMENT}, "upper right")
        marks.legend(
            estimated, {"Fitted line": style.LINE, "Residual": style.SEGMENT}, "upper right"
        )

        def frame(sigma: float, n: int, sample: int) -> Reading:
            x = days[:n]
            signal = truth.mean_at(x)
            y = signal + sigma * noise[sample - 1, :n]
            b, e = core.least_squares_fit(line_design(x), y)
            for ax, centres in [(known, signal), (estimated, y - e)]:
                marks.segments(ax, x, centres, y)
                marks.points(ax, x, y)
            estimated.plot(ends[:, 1], ends @ b, **style.LINE)
            (b0, b1), s = b.tolist(), float(core.residual_sd(core.sum_of_squares(e), n - 2))
            return Reading(
                f"The truth: β₀ = 300, β₁ = -5, σ = {sigma:g}. "
                f"This sample's estimates: b₀ = {b0:.1f}, b₁ = {b1:.2f}, s = {s:.1f}.",
                fitted_intercept=b0,
                fitted_slope=b1,
                s=s,
            )

        return frame

    return live(scene, sliders, columns=2)


def _equation(y: str, intercept: float, slope: float, x: str) -> str:
    rise = f"{'−' if slope < 0 else '+'} {number(abs(slope), 3)}"
    return f"{shorten(y, 30)} = {number(intercept)} {rise} × {shorten(x, 30)}"
