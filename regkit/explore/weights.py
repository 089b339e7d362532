"""Weights that you choose."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from regkit import core
from regkit.errors import RegkitError
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.explore.rows import Pickable, weights_note
from regkit.plot import marks, style
from regkit.stats.curves import grid, rows_at, sole_predictor
from regkit.stats.least_squares import LeastSquares, least_squares, lm, require_least_squares
from regkit.tables.datasets import load
from regkit.wording import fixed, number


def weight_power(fit: LeastSquares | None = None) -> Explorer:
    """Weigh each row by 1/x to a power, and watch the funnel and the prediction band.

    Takes any least-squares fit with one positive predictor; weights that it has are set aside.
    Control: ``power``.

    Examples
    --------
    >>> round(rk.explore.weight_power().set(power=2).numbers["slope"], 3)
    0.574
    """
    fit = lm("food ~ income", load("engel")) if fit is None else fit
    require_least_squares(fit, "weight_power")
    sample, predictor = fit.sample, sole_predictor(fit, "weight_power")
    x = sample.values[predictor]
    if x.min() <= x.max() * 1e-6:
        raise RegkitError(
            f"weight_power needs a predictor that stays clear of zero, but {predictor} "
            f"runs from {x.min():g} to {x.max():g}. Try rk.estimate_weights."
        )
    if fit.caveat or fit.n < 6:
        raise RegkitError("weight_power needs six rows or more, and residuals that vary.")
    ordered, third = np.sort(x), fit.n // 3
    if ordered[third - 1] == ordered[-third]:
        raise RegkitError(f"weight_power needs fewer ties in {predictor}, to form thirds.")
    thirds, aside = core.thirds(x, third), weights_note(fit)
    rows = Pickable(sample, x)
    along = grid(sample)
    along_rows = rows_at(sample, along)
    plain = least_squares(replace(sample, weights=None))
    reach = 1.1 * max(np.abs(plain.influence.standardized).max(), 4)
    sliders = {"power": controls.slider("Power k in w = 1/xᵏ", -1, 4, 0, 0.1)}

    def scene(data: Axes, residuals: Axes) -> Frame:
        shown = rows.positions
        marks.points(data, x[shown], sample.y[shown])
        data.plot(along, plain.mean_at(along_rows), **style.RIVAL_LINE)
        data.set_ylim(marks.padded(sample.y, 0.15, above=0.4))
        looks = {"Weighted": style.LINE, "Unweighted": style.RIVAL_LINE}
        corner = marks.free_corner(x, sample.y)
        marks.legend(data, looks | {"95% prediction band": style.BAND}, corner)
        marks.name_data_axes(data, sample, predictor)
        data.set_title("The line and its band")
        residuals.set(xlim=data.get_xlim(), ylim=(-reach, reach))
        for height in (-2, 0, 2):
            marks.cutoff(residuals, height)
        marks.name_data_axes(residuals, sample, predictor, "Weighted residual, √w·e/s")
        residuals.set_title("Is the spread even?")

        def frame(power: float) -> Reading:
            weights, along_weights = ((x / x.mean()) ** -power for x in (x, along))
            fit = least_squares(replace(sample, weights=weights))
            mean = fit.mean_at(along_rows)
            margin = fit.half_width(along_rows, "prediction", 0.95, along_weights)
            data.fill_between(along, mean - margin, mean + margin, **style.BAND)
            data.plot(along, mean, **style.LINE)

            scaled, shown = fit.influence.standardized, rows.positions
            pinned = np.clip(scaled, -0.98 * reach, 0.98 * reach)
            marks.points(residuals, x[shown], pinned[shown])
            inside = np.abs(fit.residual_values) <= fit.half_width(
                sample.x, "prediction", 0.95, weights
            )
            left, _, right = thirds
            ratio = float(
                np.sqrt(np.mean(scaled[right] ** 2) / (np.mean(scaled[left] ** 2) or np.nan))
            )
            slope = fit.estimates[-1]
            error = float(fit.std_errors[-1])
            return Reading(
                f"The weighted residuals spread {fixed(ratio)} times as widely in the top third of "
                f"{predictor} as in the bottom third. The band holds {inside[left].mean():.0%} of "
                f"the bottom third and {inside[right].mean():.0%} of the top. The coefficient of "
                f"{sample.terms[-1]} is {number(slope, 3)} (SE {number(error, 3)})."
                f"{aside}{rows.note}",
                spread_ratio=ratio,
                inside_bottom=float(inside[left].mean()),
                inside_top=float(inside[right].mean()),
                slope=float(slope),
                std_error=error,
            )

        return frame

    return live(scene, sliders, columns=2)
