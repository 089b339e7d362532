"""What least squares is looking for, and what it is estimating."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from regkit import core
from regkit.arrays import Floats
from regkit.explore import controls
from regkit.explore.examples import fifteen_penguins
from regkit.explore.explorer import Explorer, Reading, Values
from regkit.explore.rows import Pickable
from regkit.plot import marks, style
from regkit.plot.straight_line import name_line_axes, squares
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
    if fit is None:
        fit = fifteen_penguins()
    return _LineByHand(fit)


class _LineByHand(Explorer):
    def __init__(self, fit: LeastSquares) -> None:
        self.x, self.y, self.fit = line_column(fit, "line_by_hand"), fit.sample.y, fit
        rows, self.centre = Pickable(fit.sample, self.x), self.x.mean()
        self.shown, self.note = rows.positions, rows.note
        self.squared = self.shown[:: math.ceil(len(self.shown) / _MOST_SQUARES)]
        if len(self.squared) < fit.n:
            self.note += f" SSE counts every row; {len(self.squared)} show their squares."
        self.ends = np.array(marks.padded(self.x, 0.15))
        self.grips = np.linspace(self.ends[0], self.ends[1], 61)  # the line can be held anywhere
        low, high = marks.padded(self.y)
        best = fit.estimates[1]
        reach = 1.5 * max(abs(best), (high - low) / np.ptp(self.x))
        height = controls.slider("Height", low, high, self.y.mean() + (high - low) / 25)
        slope = controls.slider("Slope", best - reach, best + reach, 0.4 * best)
        super().__init__(
            {"height": height, "slope": slope}, columns=2, widths=(2, 1), size=(8.6, 4)
        )

    def still(self, data: Axes, bowl: Axes) -> None:
        data.set(xlim=self.ends, ylim=marks.padded(self.y, 0.25), box_aspect=0.7)
        marks.points(data, self.x[self.shown], self.y[self.shown])
        data.set_title("Drag the middle to lift, or an end to turn")
        name_line_axes(data, self.fit.sample)

        slope, least = self.controls["slope"], self.fit.sse
        top = self._sse(self.y.mean(), slope.max) * 0.6 + least
        for height in controls.extremes(self.controls["height"]):  # the curve's foot stays in view
            top = max(top, 1.25 * self._sse(height, self.fit.estimates[1]))
        bowl.set(xlim=marks.padded([slope.min, slope.max]), ylim=(0, top))
        bowl.yaxis.set_major_formatter(EngFormatter())
        marks.cutoff(bowl, least, "least")
        marks.name_axes(bowl, "Slope", "SSE", "The squares' total")

    def moving(self, data: Axes, bowl: Axes) -> Reading:
        height, slope = self["height"], self["slope"]
        x, y = self.x[self.squared], self.y[self.squared]
        squares(data, x, y, self._line(x), slope)
        data.plot(self.ends, self._line(self.ends), **style.LINE)
        knobs = np.array([self.grips[3], self.centre, self.grips[-4]])
        data.plot(knobs, self._line(knobs), **_GRIP)

        slopes, top = np.linspace(*bowl.get_xlim(), 60), 0.97 * bowl.get_ylim()[1]
        bowl.plot(slopes, self._sse(height, slopes), **style.SMOOTH)
        sse, least = float(self._sse(height, slope)), self.fit.sse
        bowl.plot(slope, min(sse, top), **style.MARKED.but(marker="^" if sse > top else "D"))

        sample, intercept = self.fit.sample, height - slope * self.centre
        excess = sse / least - 1 if least else np.nan
        verdict = (
            f"{fixed(100 * excess, 1)}% above the least possible" if least else "0 is possible"
        )
        return Reading(
            f"Your line: {_equation(sample.response, intercept, slope, sample.terms[1])}. "
            f"SSE = {number(sse)} ({verdict}).{self.note}",
            intercept=float(intercept),
            sse=sse,
            excess=excess,
        )

    def handles(self) -> Floats:
        return np.column_stack([self.grips, self._line(self.grips)])

    def dragged(self, handle: int, x: float, y: float) -> Values:
        held, near = self.grips[handle] - self.centre, np.abs(self.ends - self.centre).min() / 3.5
        if abs(held) < near:
            return {"height": y - self["slope"] * (x - self.centre)}
        # Close to the pivot, a pixel's move would spin the line.
        arm = np.sign(held) * max(np.sign(held) * (x - self.centre), near)
        return {"slope": (y - self["height"]) / arm}

    def _sse(self, height: float, slope: Any) -> Any:
        fit, sxx = self.fit, float(core.sum_of_squares(self.x - self.centre))
        return core.sse_of_line(fit.sse, fit.n, sxx, height - fit.y_mean, slope - fit.estimates[1])

    def _line(self, x: Floats) -> Floats:
        return self["height"] + self["slope"] * (x - self.centre)


def signal_and_noise() -> Explorer:
    """A true line with its errors, beside the line that a sample suggests, with its residuals.

    Controls: ``sigma``, ``n``, and ``sample``, the only one that brings new random errors.

    Examples
    --------
    >>> round(rk.explore.signal_and_noise().set(sigma=0).numbers["fitted_slope"], 6)
    -5.0
    """
    return _SignalAndNoise()


class _SignalAndNoise(Explorer):
    def __init__(self) -> None:
        rng = np.random.default_rng(8)
        self.x, self.noise = rng.uniform(22, 42, 200), rng.standard_normal((20, 200))
        self.truth, self.ends = TrueLine(300, -5, 20), np.array([[1, 21], [1, 43]])
        super().__init__(
            {
                "sigma": controls.slider("Noise, σ", 0, 30, 20, step=1),
                "n": controls.whole_slider("Days, n", 5, 200, 15),
                "sample": controls.whole_slider("Sample", 1, 20, 1),
            },
            columns=2,
        )

    def still(self, known: Axes, estimated: Axes) -> None:
        ends = self.ends[:, 1]
        for ax, title in [
            (known, "The truth, with errors"),
            (estimated, "The fit, with residuals"),
        ]:
            ax.plot(ends, self.truth.mean_at(ends), **style.RIVAL_LINE)
            ax.set(xlim=ends, ylim=(0, 300))
            marks.name_axes(ax, "Temperature (°C)", "Tea sold (cups)", title)
        marks.legend(known, {"True line": style.RIVAL_LINE, "Error": style.SEGMENT}, "upper right")
        marks.legend(
            estimated, {"Fitted line": style.LINE, "Residual": style.SEGMENT}, "upper right"
        )

    def moving(self, known: Axes, estimated: Axes) -> Reading:
        n, sigma = self["n"], self["sigma"]
        x = self.x[:n]
        signal = self.truth.mean_at(x)
        y = signal + sigma * self.noise[self["sample"] - 1, :n]
        b, e = core.least_squares_fit(line_design(x), y)
        for ax, centres in [(known, signal), (estimated, y - e)]:
            marks.segments(ax, x, centres, y)
            marks.points(ax, x, y)
        estimated.plot(self.ends[:, 1], self.ends @ b, **style.LINE)
        (b0, b1), s = b.tolist(), float(core.residual_sd(core.sum_of_squares(e), n - 2))
        return Reading(
            f"The truth: β₀ = 300, β₁ = -5, σ = {sigma:g}. "
            f"This sample's estimates: b₀ = {b0:.1f}, b₁ = {b1:.2f}, s = {s:.1f}.",
            fitted_intercept=b0,
            fitted_slope=b1,
            s=s,
        )


def _equation(y: str, intercept: float, slope: float, x: str) -> str:
    rise = f"{'−' if slope < 0 else '+'} {number(abs(slope), 3)}"
    return f"{shorten(y, 30)} = {number(intercept)} {rise} × {shorten(x, 30)}"
