"""How variation splits into signal and noise, and when the signal is more than chance."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from regkit import core
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Pointer, Reading, Values, live
from regkit.explore.rows import Pickable, healthy_hearts
from regkit.plot import marks, style
from regkit.plot.histograms import shade
from regkit.stats.curves import grid, rows_at, sole_predictor
from regkit.stats.least_squares import LeastSquares, require_least_squares
from regkit.wording import fixed, number, p_equals


def sums_of_squares(fit: LeastSquares | None = None) -> Explorer:
    """Turn the signal and the noise up and down, and watch SST split into SSReg and SSE.

    Takes any least-squares fit with an intercept and one numeric predictor. Controls: ``signal``
    and ``noise``, which multiply each ŷ - ȳ and each residual, and the ``row`` that is split.

    Examples
    --------
    >>> round(rk.explore.sums_of_squares().numbers["r_squared"], 4)
    0.2739
    """
    fit = require_least_squares(healthy_hearts() if fit is None else fit, "sums_of_squares")
    predictor, sample = sole_predictor(fit, "sums_of_squares"), fit.sample
    if not sample.intercept or fit.caveat:
        reason = fit.caveat or "Without one, the two parts do not add up to SST."
        raise RegkitError(f"sums_of_squares needs an intercept and some noise. {reason}")
    rows = Pickable(sample, sample.values[predictor])
    shown, mean = rows.positions, fit.y_mean
    x, residuals = sample.values[predictor][shown], fit.residual_values[shown]
    explained = sample.y[shown] - residuals - mean
    along = grid(sample)
    curve = fit.mean_at(rows_at(sample, along)) - mean
    clearest = int((explained * residuals).argmax())  # both parts long, and in line
    sliders = {
        "signal": controls.slider("Signal ×", 0, 2, 1, step=0.05),
        "noise": controls.slider("Noise ×", 0, 1.25, 1, step=0.05),
        "row": controls.menu("Point", rows.options, rows.keys[clearest]),
    }

    def heights(signal: float, noise: float) -> Floats:
        return mean + signal * explained + noise * residuals

    def squares(signal: float, noise: float) -> tuple[float, float]:
        return signal**2 * fit.ss_regression, noise**2 * fit.sse

    def scene(data: Axes, sums: Axes) -> Frame:
        loudest = sliders["signal"].max, sliders["noise"].max
        data.set(
            xlim=marks.padded(x),
            ylim=marks.padded(
                [heights(a, b) for a in (0, loudest[0]) for b in (0, loudest[1])], 0.03, above=0.08
            ),
        )
        data.axhline(mean, **style.GUIDE)
        looks = {"Mean, ȳ": style.GUIDE, "ŷ − ȳ": _EXPLAINED, "y − ŷ": _LEFT_OVER}
        marks.legend(data, looks, "upper center", ncols=3)
        data.set_title("Click a point to split it")
        marks.name_data_axes(data, fit.sample, predictor)
        sums.set(xlim=(-0.6, 2.6), ylim=(0, 1.02 * sum(squares(*loudest))))
        sums.set_xticks(range(3), ["SSReg", "SSE", "SST"])
        sums.yaxis.set_major_formatter(EngFormatter())
        marks.name_axes(sums, "", "Sum of squares", "All the points")

        def frame(signal: float, noise: float, row: Any) -> tuple[Reading, Pointer]:
            k = rows.keys.index(row)
            y, fitted = heights(signal, noise), heights(signal, 0)[k]
            marks.points(data, x, y, style.POINTS.but(alpha=0.45))
            data.plot(along, mean + signal * curve, **style.LINE)
            marks.segments(data, x[k], mean, fitted, _EXPLAINED)
            marks.segments(data, x[k], fitted, y[k], _LEFT_OVER)
            data.plot(x[k], y[k], **style.MARKED)

            ss_reg, sse = squares(signal, noise)
            sst = ss_reg + sse
            bar = {"lw": 30, "solid_capstyle": "butt"}
            marks.segments(sums, [0, 2], 0, ss_reg, _EXPLAINED.but(**bar))
            marks.segments(sums, [1, 2], ss_reg, sst, _LEFT_OVER.but(**bar))
            r_squared = ss_reg / sst if sst else np.nan
            reading = Reading(
                f"SSReg {number(ss_reg)} + SSE {number(sse)} = SST {number(sst)}, so R² is "
                f"{fixed(r_squared, 3)}. {rows.name(row)}: ŷ − ȳ is "
                f"{number(fitted - mean, 3)}, and y − ŷ is {number(y[k] - fitted, 3)}."
                f"{rows.note}",
                ss_regression=ss_reg,
                sse=sse,
                r_squared=r_squared,
            )
            return reading, Pointer(np.column_stack([x, y]), clicked=rows.pick)

        return frame

    return live(scene, sliders, columns=2, widths=(2, 1))


_EXPLAINED = style.SEGMENT.but(color=style.GREEN, lw=5, solid_capstyle="butt", zorder=3.5)
_LEFT_OVER = style.SEGMENT.but(lw=2, zorder=3.5)


def f_tail() -> Explorer:
    """The F density, its rejection region, and the p-value of an F that can be dragged.

    Controls: ``f``, ``df1``, ``df2`` and ``significance``.

    Examples
    --------
    >>> round(rk.explore.f_tail().numbers["cutoff"], 2)
    4.41
    """
    return _FTail()


class _FTail(Explorer):
    TAIL = style.BAND.but(alpha=0.7)
    REJECTION = style.Look(facecolor="none", edgecolor=style.ORANGE, hatch="////", lw=1.2)

    def __init__(self) -> None:
        self.along = np.linspace(0.05, 10**0.5, 120) ** 2  # closest where the curve bends most
        significances = [(f"{share:.0%}", share) for share in (0.1, 0.05, 0.01)]
        super().__init__(
            {
                "f": controls.slider("Observed F", 0.05, 9.8, 2.5, step=0.05),
                "df1": controls.whole_slider("Regression df", 1, 10, 1),
                "df2": controls.whole_slider("Residual df", 2, 200, 18),
                "significance": controls.menu("Reject at", significances, 0.05),
            },
            columns=2,
            widths=(3, 2),
        )

    def still(self, density: Axes, tails: Axes) -> None:
        density.set(xlim=(0, 10), ylim=(0, self._top))
        looks = {"Beyond the observed F": self.TAIL, "Rejection region": self.REJECTION}
        marks.legend(density, looks, "upper right")
        marks.name_axes(density, "F", "Density", "F when every slope is zero")
        tails.set(xlim=(0, 10), ylim=(0, 0.4))
        marks.legend(tails, {"Reject below": style.GUIDE}, "upper right")
        marks.name_axes(tails, "F", "p-value", "The area beyond F")

    def moving(self, density: Axes, tails: Axes) -> Reading:
        f, df, significance = self["f"], (self["df1"], self["df2"]), self["significance"]
        cutoff, p_value = core.f_quantile(1 - significance, *df), float(core.f_p_value(f, *df))
        for start, look in [(f, self.TAIL), (cutoff, self.REJECTION)]:
            tail = np.append(start, self.along[self.along > start])
            shade(density, tail, core.f_density(tail, *df), look)
        density.plot(self.along, core.f_density(self.along, *df), **style.LINE.but(lw=1.5))
        marks.segments(density, f, 0, self._top / 2, style.SEGMENT.but(color=style.INK))
        density.plot(f, self._top / 2, **style.MARKED.but(ms=10))

        tails.plot(self.along, core.f_p_value(self.along, *df), **style.LINE.but(lw=1.5))
        tails.plot([0, 10], [significance] * 2, **style.GUIDE)
        marker = "^" if p_value > 0.39 else "D"
        tails.plot(f, min(p_value, 0.39), **style.MARKED.but(marker=marker))
        return Reading(
            f"F({df[0]}, {df[1]}) = {f:.2f} has {p_equals(p_value)}. The {significance:.0%} "
            f"cut-off is {cutoff:.2f}{' (off the chart)' if cutoff > 10 else ''}, so the test "
            f"{'rejects' if f > cutoff else 'does not reject'}.",
            p_value=p_value,
            cutoff=cutoff,
        )

    def handles(self) -> Floats:
        return np.array([[self["f"], self._top / 2]])

    def dragged(self, handle: int, x: float, y: float) -> Values:
        return {"f": x}

    def background_key(self) -> float:
        return self._top

    @property
    def _top(self) -> float:
        """Up to 2 df the density has no hump to show, so its tail can have the room."""
        return 0.25 if self["df1"] <= 2 else 1.0
