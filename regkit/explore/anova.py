"""How variation splits into signal and noise, and when the signal is more than chance."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from regkit import core
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Pointer, Reading, live
from regkit.explore.rows import Pickable, healthy_hearts
from regkit.plot import marks, style
from regkit.plot.histograms import shade
from regkit.stats.curves import grid, heights_at, sole_predictor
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
    curve = heights_at(fit, along) - mean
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
                f"{fixed(r_squared, 3)}. {rows.name(row)}: ŷ − ȳ is {number(fitted - mean, 3)}, "
                f"and y − ŷ is {number(y[k] - fitted, 3)}.{rows.note}",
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
    """The p-value of an F that can be dragged: as an area, and as a share of simulated studies.

    Controls: ``f``, ``df1``, ``df2`` and ``significance``.

    Examples
    --------
    >>> round(rk.explore.f_tail().numbers["cutoff"], 2)
    4.41
    """
    significances = [(f"{share:.0%}", share) for share in (0.1, 0.05, 0.01)]
    sliders = {
        "f": controls.slider("Observed F", 0.05, 9.8, 2.5, step=0.05),
        "df1": controls.whole_slider("Regression df", 1, 10, 1),
        "df2": controls.whole_slider("Residual df", 2, 200, 18),
        "significance": controls.menu("Reject at", significances, 0.05),
    }
    along = np.linspace(0.05, _LARGEST_F**0.5, 120) ** 2  # closest where the curve bends most
    rng, study = np.random.default_rng(3), np.arange(1, _STUDIES + 1)
    # With no slope, a sum of squares on k df is σ² times a sum of k squared standard normals.
    ss_reg, sse = (
        (rng.normal(size=(int(sliders[df].max), _STUDIES)) ** 2).cumsum(axis=0)
        for df in ("df1", "df2")
    )

    def scene(density: Axes, studies: Axes) -> Frame:
        density.set(xlim=(0, _LARGEST_F), ylim=(0, 1.05))
        looks = {"Area beyond the observed F": _TAIL, "Rejection region": _REJECTION}
        marks.legend(density, looks, "upper right")
        marks.name_axes(density, "F", "Density", "F when every slope is zero")
        studies.set(xlim=(0, 1.02 * _LARGEST_F), ylim=(0, 1.18 * _STUDIES))
        looks = {"Smaller F": _SMALLER, "At least as large": _AS_LARGE}
        marks.legend(studies, looks, "upper center", ncols=2)
        marks.name_axes(studies, "F", "Study", f"{_STUDIES:,} studies with no true slope")

        def frame(f: float, df1: int, df2: int, significance: float) -> tuple[Reading, Pointer]:
            cutoff = core.f_quantile(1 - significance, df1, df2)
            p_value = float(core.f_p_value(f, df1, df2))
            tail = np.append(f, along[along > f])
            shade(density, tail, core.f_density(tail, df1, df2), _TAIL)
            if cutoff < _LARGEST_F:
                shade(density, np.array([cutoff, _LARGEST_F]), np.full(2, 0.25), _REJECTION)
            density.plot(along, core.f_density(along, df1, df2), **style.LINE.but(lw=1.5))
            marks.segments(density, f, 0, 0.5, _OBSERVED)
            density.plot(f, 0.5, **style.MARKED.but(ms=10))

            simulated = (ss_reg[df1 - 1] / df1) / (sse[df2 - 1] / df2)
            shown, large = np.minimum(simulated, _LARGEST_F), simulated >= f
            studies.plot(shown[~large], study[~large], **_SMALLER)
            studies.plot(shown[large], study[large], **_AS_LARGE)
            marks.segments(studies, f, 0, _STUDIES, _OBSERVED)
            reading = Reading(
                f"F({df1}, {df2}) = {f:.2f} has {p_equals(p_value)}. It is reached by "
                f"{large.sum():,} of the {_STUDIES:,} studies. The {significance:.0%} cut-off is "
                f"{cutoff:.2f}{' (off the chart)' if cutoff > _LARGEST_F else ''}, so the test "
                f"{'rejects' if f > cutoff else 'does not reject'}.",
                p_value=p_value,
                cutoff=cutoff,
            )
            return reading, Pointer([(f, 0.5)], dragged=lambda _, x, __: {"f": x})

        return frame

    return live(scene, sliders, columns=2)


_LARGEST_F, _STUDIES = 10, 1000
_TAIL = style.BAND.but(alpha=0.9)
_REJECTION = style.Look(facecolor="none", edgecolor=style.ORANGE, hatch="//", lw=1.2)
_OBSERVED = style.SEGMENT.but(color=style.INK, zorder=3)
_SMALLER = style.POINTS.but(ms=2.5, color=style.GREY)
_AS_LARGE = style.POINTS.but(ms=5, marker=">")
