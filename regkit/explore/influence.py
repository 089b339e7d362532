"""What one row can do to a line."""

from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from regkit.arrays import Floats, Mask
from regkit.errors import RegkitError
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Pointer, Reading, Values, live
from regkit.explore.rows import Pickable, fifteen_penguins
from regkit.formula.tree import unquoted
from regkit.plot import marks, style
from regkit.plot.influence import cooks_contours
from regkit.plot.point_labels import name_rows
from regkit.stats.curves import (
    adjusted_response,
    grid,
    main_predictor,
    main_term,
    rows_at,
    sole_predictor,
)
from regkit.stats.least_squares import LeastSquares, least_squares, lm, require_least_squares
from regkit.stats.sample import Sample
from regkit.tables.datasets import load
from regkit.wording import count, fixed, number


def outlier_drag(fit: LeastSquares | None = None, *, measures: bool = True) -> Explorer:
    """Drag any point, and watch the line and the point's leverage, residual and Cook's distance.

    Takes any least-squares fit with one numeric predictor. Controls: ``row``, ``x``, ``y``.
    A point stays where it is dropped until the reset. ``measures=False`` shows only the line.

    Examples
    --------
    >>> drag = rk.explore.outlier_drag()
    >>> drag.set(x=240, y=2000).numbers["cooks_d"] > 1
    True
    """
    if fit is None:
        fit = fifteen_penguins()
    return _OutlierDrag(require_least_squares(fit, "outlier_drag"), measures)


class _OutlierDrag(Explorer):
    def __init__(self, fit: LeastSquares, measures: bool) -> None:
        self.sample = sample = fit.sample
        self.predictor = sole_predictor(fit, "outlier_drag")
        self.home = np.column_stack([sample.values[self.predictor], sample.y])
        self.rows = Pickable(sample, self.home[:, 0])
        self.along = grid(sample, reach=0.6)
        self.along_rows = rows_at(sample, self.along)
        self.reach = min(1.1 * max(fit.df_resid, 4) ** 0.5, 10)  # |r| never exceeds √(n - p)

        first = int(np.nan_to_num(fit.influence.cooks_d[self.rows.positions]).argmax())
        x, y = self.home[self.rows.positions[first]]
        self.x = controls.slider(self.predictor, self.along[0], self.along[-1], x)
        self.y = controls.slider(sample.response, *marks.padded(sample.y, 0.6), y)
        row = controls.menu("Point", self.rows.options, self.rows.keys[first])
        panels: Values = {"columns": 2, "widths": (3, 2)} if measures else {"size": (6.4, 4)}
        super().__init__({"x": self.x, "y": self.y, "row": row}, **panels)

    def still(self, data: Axes, diagnosis: Axes | None = None) -> None:
        x, y = self.x, self.y
        data.set(xlim=marks.padded([x.min, x.max], 0.02), ylim=marks.padded([y.min, y.max], 0.03))
        data.set_title("Drag any point")
        marks.name_data_axes(data, self.sample, self.predictor)
        lines = {"With the point": style.LINE, "Without it": style.RIVAL_LINE}
        marks.legend(data, lines, marks.free_corner(*self.home.T))
        if diagnosis:
            cooks_contours(diagnosis, len(self.sample.terms), 1.02, self.reach)
            diagnosis.set_title("Its Cook's distance, D")

    def moving(self, data: Axes, diagnosis: Axes | None = None) -> Reading:
        row, shown = self.rows.position(self["row"]), self.rows.positions
        x, y = self.places.T
        marks.points(data, x[shown], y[shown])
        data.plot(x[row], y[row], **style.MARKED)

        design = rows_at(self.sample, x)
        if np.isnan(design).any():
            return Reading(f"The model has no value where {self.predictor} is {x[row]:g}.")
        moved = replace(self.sample, x=design, y=y)
        whole = _refit(moved, np.ones(len(x), dtype=bool))
        if whole is None:
            return Reading("The points' x values are now too alike for a fit. Move one aside.")
        rest = _refit(moved, np.arange(len(x)) != row)
        data.plot(self.along, whole.mean_at(self.along_rows), **style.LINE)
        if rest:
            data.plot(self.along, rest.mean_at(self.along_rows), **style.RIVAL_LINE)
        marks.segments(data, x[row], y[row] - whole.residual_values[row], y[row])

        change, slopes = _compare_slopes(
            self.sample, whole, rest, "it" if diagnosis else "the marked point"
        )
        if not diagnosis:
            return Reading(change + self.rows.note, **slopes)

        influence = whole.influence
        h, r = influence.leverage, influence.studentized
        pinned = np.clip(r, -0.96 * self.reach, 0.96 * self.reach)
        marks.points(diagnosis, h[shown], pinned[shown])
        beyond = abs(r[row]) > abs(pinned[row])
        arrow = {"marker": "^" if r[row] > 0 else "v", "ms": 10} if beyond else {}
        diagnosis.plot(h[row], pinned[row], **style.MARKED.but(**arrow))

        return Reading(
            f"{self.rows.name(self['row'])}: leverage {fixed(h[row])}, residual "
            f"{number(whole.residual_values[row], 3)} (studentized {fixed(r[row])}"
            f"{', off the chart' if beyond else ''}), Cook's distance "
            f"{fixed(influence.cooks_d[row])}. {change}{self.rows.note}",
            leverage=float(h[row]),
            residual=float(whole.residual_values[row]),
            studentized=float(r[row]),
            cooks_d=float(influence.cooks_d[row]),
            **slopes,
        )

    def follow(self, changes: Values) -> Values:
        row = self.rows.position(changes.get("row", self["row"]))
        changes = dict(zip("xy", self.places[row].tolist(), strict=True)) | changes
        self.extra_state[str(row)] = place = [float(changes["x"]), float(changes["y"])]
        if place == self.home[row].tolist():
            del self.extra_state[str(row)]
        return changes

    @property
    def places(self) -> Floats:
        """Where each point is now. The extra state holds those that have been moved."""
        places = self.home.copy()
        for row, place in self.extra_state.items():
            places[int(row)] = place
        return places

    def handles(self) -> Floats:
        return self.places[self.rows.positions]

    def dragged(self, handle: int, x: float, y: float) -> Values:
        return {"row": self.rows.keys[handle], "x": x, "y": y}

    def clicked(self, panel: int, handle: int | None) -> Values:
        return self.rows.pick(panel, handle)


def leave_out(fit: LeastSquares | None = None) -> Explorer:
    """Click rows out of the fit and back in, and compare the two lines.

    Takes any least-squares fit and holds all but its first numeric predictor fixed.
    Control: ``rows``, a list of labels.

    Examples
    --------
    >>> rk.explore.leave_out().set(rows=["District of Columbia"]).numbers["n"]
    50
    """
    if fit is None:
        fit = lm("murder ~ single_parent", load("statecrime"))
    require_least_squares(fit, "leave_out")
    sample = fit.sample
    predictor = main_predictor(fit, "leave_out")
    x, y = sample.values[predictor], adjusted_response(fit)
    pickable = Pickable(sample, x)
    along = grid(sample)
    along_rows = rows_at(sample, along)
    sliders = {"rows": controls.several("Rows to leave out", pickable.options)}

    def scene(ax: Axes) -> Frame:
        points = np.column_stack([x, y])[pickable.positions]
        marks.points(ax, *points.T)
        ax.plot(along, fit.mean_at(along_rows), **style.LINE)
        looks = {"All rows": style.LINE, "The rest": style.RIVAL_LINE, "Left out": style.LEFT_OUT}
        marks.legend(ax, looks, marks.free_corner(x, y))
        ax.set_title("Click a point to leave it out, and again to bring it back")
        marks.name_data_axes(ax, sample, predictor)
        marks.say_adjusted(ax, sample)

        def frame(rows: tuple[Any, ...]) -> tuple[Reading, Pointer]:
            def clicked(panel: int, handle: int | None) -> Values:
                if handle is None:
                    return {}
                key = pickable.keys[handle]
                others = tuple(other for other in rows if other != key)
                return {"rows": others if key in rows else (*others, key)}

            out = [pickable.position(key) for key in rows]
            pointer = Pointer(points, clicked=clicked)
            ax.plot(x[out], y[out], **style.LEFT_OUT)
            named = out[-2:]
            name_rows(ax, x[named], y[named], sample.labels[named])
            kept = np.ones(fit.n, dtype=bool)
            kept[out] = False
            rest = _refit(sample, kept)
            if rest is None:
                return Reading("Too few rows are left to fit the line. Bring some back."), pointer
            ax.plot(along, rest.mean_at(along_rows), **style.RIVAL_LINE)
            change, slopes = _compare_slopes(sample, fit, rest, "it" if len(out) == 1 else "them")
            sigma, r_squared = number(fit.sigma, 3), fixed(fit.explained)
            sentence = (
                f"{count(len(out), 'row')} left out. {change} s goes from {sigma} to "
                f"{number(rest.sigma, 3)}, and R² from {r_squared} to {fixed(rest.explained)}."
                if out
                else f"No row is left out: s is {sigma}, and R² is {r_squared}."
            )
            reading = Reading(
                sentence + pickable.note,
                n=int(kept.sum()),
                sigma=rest.sigma,
                r_squared=rest.explained,
                **slopes,
            )
            return reading, pointer

        return frame

    return live(scene, sliders, size=(7.2, 4))


def _refit(sample: Sample, kept: Mask) -> LeastSquares | None:
    """The fit to the kept rows, if they determine one."""
    weights = None if sample.weights is None else sample.weights[kept]
    rest = replace(sample, x=sample.x[kept], y=sample.y[kept], weights=weights)
    try:
        return least_squares(rest) if kept.sum() >= len(sample.terms) else None
    except RegkitError:
        return None


def _compare_slopes(
    sample: Sample, whole: LeastSquares, rest: LeastSquares | None, pronoun: str
) -> tuple[str, dict[str, float]]:
    """The last coefficient with and without some rows, as a sentence and by name."""
    term = sample.terms[k := main_term(sample)]
    name = "slope" if unquoted(term) in sample.values else f"coefficient of {term}"
    slope, without = whole.estimates[k], rest.estimates[k] if rest else np.nan
    sentence = f"The {name} is {number(slope, 3)} with {pronoun} and {number(without, 3)} without."
    return sentence, {"slope": float(slope), "slope_without": float(without)}
