"""The weights that a robust fit chooses for itself, pass by pass."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, Values, live
from regkit.explore.rows import Pickable, weights_note
from regkit.plot import marks, style
from regkit.plot.robust import SCALED_RESIDUAL, WEIGHTLESS, weighted_points
from regkit.stats.curves import grid, rows_at, sole_predictor
from regkit.stats.fit import Fit
from regkit.stats.least_squares import least_squares, lm
from regkit.stats.robust import Robust, robust_fit
from regkit.stats.robust_methods import choose_method
from regkit.tables.datasets import load
from regkit.wording import number

_USUAL_TUNING = {"huber": 1.345, "hampel": 2.0, "bisquare": 4.685}


_LAST_PASS = 60


_REACH = 10  # of the loss's panels, in units of the scale


def reweighting(fit: Fit | None = None) -> Explorer:
    """Step through an M-estimate's passes, and change its loss and tuning constant.

    Takes any fit with one numeric predictor, and uses its rows and formula.
    Controls: ``passes``, ``tuning``, ``method``.

    Examples
    --------
    >>> round(rk.explore.reweighting().set(passes=40).numbers["slope"], 2)
    2.04
    """
    given = lm("calls ~ year", load("phones")) if fit is None else fit
    predictor, sample = sole_predictor(given, "reweighting"), replace(given.sample, weights=None)
    rows, along = Pickable(sample, sample.values[predictor]), grid(sample)
    shown, along_rows, u = rows.positions, rows_at(sample, along), np.linspace(-_REACH, _REACH, 201)
    x, y = sample.values[predictor][shown], sample.y[shown]
    sliders = {
        "passes": controls.whole_slider("Pass", 0, _LAST_PASS, 15),
        "tuning": controls.slider("Tuning constant", 0.5, 8, _USUAL_TUNING["huber"], 0.005),
        "method": controls.menu("Loss", [(k.capitalize(), k) for k in _USUAL_TUNING], "huber"),
    }

    @lru_cache(4)
    def fit_by(method: str, tuning: float) -> Robust:
        return robust_fit(sample, choose_method(method, tuning=tuning))

    def scene(data: Axes, cost: Axes, weight: Axes) -> Frame:
        data.plot(x, y, **WEIGHTLESS)
        data.plot(along, least_squares(sample).mean_at(along_rows), **style.RIVAL_LINE)
        looks = {"This pass": style.LINE, "Least squares": style.RIVAL_LINE}
        marks.legend(data, looks, marks.free_corner(x, y))
        marks.name_data_axes(data, sample, predictor)
        data.set_title("A dot's area is its weight")
        cost.plot(u, u**2 / 2, **style.RIVAL_LINE)
        cost.set(xlim=(-_REACH, _REACH), ylim=(0, 16))
        weight.set(xlim=(-_REACH - 1, _REACH + 1), ylim=(-0.05, 1.05))
        marks.name_axes(cost, SCALED_RESIDUAL, "ρ(u)", "Cost")
        marks.name_axes(weight, SCALED_RESIDUAL, "w(u)", "Weight")

        def frame(passes: int, tuning: float, method: str) -> Reading:
            fit = fit_by(method, tuning)
            loss, history = fit.method.loss, np.asarray(fit.history)
            assert loss is not None
            last = len(history) - 1
            now = last if passes == _LAST_PASS else min(passes, last)
            (scaled, weights), (*estimates, scale) = fit.in_pass(now), history[now].tolist()
            weighted_points(data, x, y, weights[shown])
            data.plot(along, along_rows @ estimates, **style.LINE)
            cost.plot(u, loss.rho(u), **style.LINE)
            weight.plot(u, loss.weight(u), **style.LINE.but(zorder=1))
            progress = "Pass 0 is least squares"
            if now:
                marks.points(weight, scaled[shown].clip(-_REACH, _REACH), weights[shown])
                progress = f"Pass {now} of {last}"
                if now == last:
                    progress += " (settled)" if fit.converged else " (given up unsettled)"
                progress += f": scale {number(scale, 3)}"
                if fit.sigma == 0 and now == last:
                    progress = f"At pass {last} the scale has shrunk to zero"
            slighted = int(np.count_nonzero(weights < 0.5))
            return Reading(
                f"{progress}; the coefficient of {sample.terms[-1]} is {number(estimates[-1], 3)}, "
                f"and {slighted:,} of {fit.n:,} weights are below 0.5. With normal errors this "
                f"loss is {loss.efficiency():.0%} as efficient as least squares."
                f"{weights_note(given)}{rows.note}",
                slope=estimates[-1],
                scale=scale,
                slighted=slighted,
                efficiency=loss.efficiency(),
                settled=now == last and fit.converged,
            )

        return frame

    return live(scene, sliders, follow=_with_usual_tuning, columns=3, widths=(7, 3, 3))


def _with_usual_tuning(changes: Values) -> Values:
    usual = {"tuning": _USUAL_TUNING[changes["method"]]} if "method" in changes else {}
    return usual | changes
