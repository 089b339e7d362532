"""The weights that a robust fit chooses for itself, pass by pass."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from regkit.explore import controls
from regkit.explore.explorer import Explorer, Reading, Values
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
    return _Reweighting(lm("calls ~ year", load("phones")) if fit is None else fit)


class _Reweighting(Explorer):
    def __init__(self, fit: Fit) -> None:
        self.predictor = sole_predictor(fit, "reweighting")
        self.sample, self.aside = replace(fit.sample, weights=None), weights_note(fit)
        self.x = self.sample.values[self.predictor]
        self.rows = Pickable(self.sample, self.x)
        self.along = grid(self.sample)
        self.along_rows = rows_at(self.sample, self.along)
        self.fit_for = lru_cache(4)(self._fit)
        names = [(name.capitalize(), name) for name in _USUAL_TUNING]
        super().__init__(
            {
                "passes": controls.whole_slider("Pass", 0, _LAST_PASS, 15),
                "tuning": controls.slider("Tuning constant", 0.5, 8, _USUAL_TUNING["huber"], 0.005),
                "method": controls.menu("Loss", names, "huber"),
            },
            columns=3,
            widths=(7, 3, 3),
        )

    def _fit(self, method: str, tuning: float) -> Robust:
        return robust_fit(self.sample, choose_method(method, tuning=tuning))

    def still(self, data: Axes, cost: Axes, weight: Axes) -> None:
        shown = self.rows.positions
        data.plot(self.x[shown], self.sample.y[shown], **WEIGHTLESS)
        start = least_squares(self.sample)
        data.plot(self.along, start.mean_at(self.along_rows), **style.RIVAL_LINE)
        looks = {"This pass": style.LINE, "Least squares": style.RIVAL_LINE}
        marks.legend(data, looks, marks.free_corner(self.x, self.sample.y))
        marks.name_data_axes(data, self.sample, self.predictor)
        data.set_title("A dot's area is its weight")
        u = np.linspace(-_REACH, _REACH, 201)
        cost.plot(u, u**2 / 2, **style.RIVAL_LINE)
        cost.set(xlim=(-_REACH, _REACH), ylim=(0, 16))
        weight.set(xlim=(-_REACH - 1, _REACH + 1), ylim=(-0.05, 1.05))
        marks.name_axes(cost, SCALED_RESIDUAL, "ρ(u)", "Cost")
        marks.name_axes(weight, SCALED_RESIDUAL, "w(u)", "Weight")

    def moving(self, data: Axes, cost: Axes, weight: Axes) -> Reading:
        fit, shown = self.fit_for(self["method"], self["tuning"]), self.rows.positions
        loss, history = fit.method.loss, np.asarray(fit.history)
        assert loss is not None
        last = len(history) - 1
        now = last if self["passes"] == _LAST_PASS else min(self["passes"], last)
        estimates, (scaled, weights) = history[now, :-1], fit.in_pass(now)
        weighted_points(data, self.x[shown], self.sample.y[shown], weights[shown])
        data.plot(self.along, self.along_rows @ estimates, **style.LINE)
        u = np.linspace(-_REACH, _REACH, 201)
        cost.plot(u, loss.rho(u), **style.LINE)
        weight.plot(u, loss.weight(u), **style.LINE.but(zorder=1))

        slope, scale = float(estimates[-1]), float(history[now, -1])
        progress = "Pass 0 is least squares"
        if now:
            pinned = np.clip(scaled, -_REACH, _REACH)
            marks.points(weight, pinned[shown], weights[shown])
            ending = " (settled)" if fit.converged else " (given up unsettled)"
            progress = f"Pass {now} of {last}{ending * (now == last)}: scale {number(scale, 3)}"
            if fit.sigma == 0 and now == last:
                progress = f"At pass {last} the scale has shrunk to zero"
        slighted = int(np.count_nonzero(weights < 0.5))
        return Reading(
            f"{progress}; the coefficient of {self.sample.terms[-1]} is {number(slope, 3)}, "
            f"and {slighted:,} of {fit.n:,} weights are below 0.5. With normal errors this loss "
            f"is {loss.efficiency():.0%} as efficient as least squares.{self.aside}"
            f"{self.rows.note}",
            slope=slope,
            scale=scale,
            slighted=slighted,
            efficiency=loss.efficiency(),
            settled=now == last and fit.converged,
        )

    def follow(self, changes: Values) -> Values:
        """Each loss comes with its usual constant."""
        if "method" in changes:
            return {"tuning": _USUAL_TUNING[changes["method"]]} | changes
        return changes
