"""Rows that are not independent: neighbours in time, and members of a group."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from regkit import core, wording
from regkit.arrays import Floats, Ints
from regkit.errors import RegkitError, generator
from regkit.explore import controls
from regkit.explore.explorer import Explorer, Frame, Reading, live
from regkit.explore.rows import Pickable
from regkit.plot import marks, style
from regkit.plot.conditions import draw_in_order, residual_frame
from regkit.plot.histograms import LIMITS, bars
from regkit.plot.least_squares import name_line_axes
from regkit.stats.curves import line_column
from regkit.stats.dependence import FitsByGroup
from regkit.stats.least_squares import LeastSquares, lm
from regkit.stats.simulate import TrueLine, line_design
from regkit.tables.datasets import load
from regkit.wording import fixed, number

ROWS, STUDIES, RHOS = 60, 2000, (-0.6, 0.9)
_MOST_GROUPS = 8


def serial_errors() -> Explorer:
    """Let each error remember the last, and count how many 95% intervals hold the true slope.

    Controls: ``rho``, the correlation of neighbouring errors, and ``x``, which either
    ``"drifts"`` with time or is ``"shuffled"``.

    Examples
    --------
    >>> rk.explore.serial_errors().set(rho=0.9).numbers["covered"] < 0.5
    True
    """
    kinds = [("drifts with time", "drifts"), ("is shuffled", "shuffled")]
    sliders = {
        "rho": controls.slider("Autocorrelation, ρ", *RHOS, 0.7, step=0.05),
        "x": controls.menu("The predictor", kinds, "drifts"),
    }

    def scene(one: Axes, many: Axes, tally: Axes) -> Frame:
        one.set(xlim=(0, ROWS + 1), ylim=(-3.5, 3.5))
        residual_frame(one, "Time", "Residual")
        one.set_title("One study")
        many.set(xlim=(-1.05 * _REACH, 1.05 * _REACH), ylim=(0, 0.4 * STUDIES))
        marks.name_axes(many, "(b₁ − β₁)/reported SE", "Studies", f"{STUDIES:,} studies")
        tally.set(xlim=marks.padded(RHOS), ylim=(0, 104))
        looks = {"x drifts": style.LINE, "x is shuffled": style.RIVAL_LINE}
        for kind, look in zip(["drifts", "shuffled"], looks.values(), strict=True):
            tally.plot(*_coverage_curve(kind), **look)
        tally.axhline(95, **style.GUIDE)
        tally.set_xticks([-0.5, 0, 0.5])
        marks.legend(tally, looks | {"Promised": style.GUIDE}, "lower left")
        marks.name_axes(tally, "Autocorrelation, ρ", "Intervals that hold β₁ (%)", "Coverage")

        def frame(rho: float, x: Any) -> Reading:
            studies, limit = _Studies.of(rho, x), core.t_multiplier(0.95, ROWS - 2)
            draw_in_order(one, np.arange(ROWS) + 1.0, studies.first_residuals)
            pinned = np.clip(studies.misses, -_REACH, _REACH)
            bars(many, pinned, np.linspace(-_REACH, _REACH, 41))
            marks.segments(many, [-limit, limit], 0, STUDIES, LIMITS)
            tally.plot(rho, 100 * studies.covered, **style.MARKED.but(ms=10))
            mean, sd = float(studies.slopes.mean()), float(studies.slopes.std(ddof=1))
            reported = float(studies.std_errors.mean())
            return Reading(
                f"The true slope is 1. The fitted slopes have mean {fixed(mean)} and SD "
                f"{fixed(sd, 3)}, and report a standard error of {fixed(reported, 3)} on average. "
                f"The 95% interval holds the truth in {studies.covered:.1%} of studies: those "
                "between the dotted lines.",
                covered=studies.covered,
                mean=mean,
                sd=sd,
                reported=reported,
            )

        return frame

    return live(scene, sliders, columns=3, size=(9.4, 3.4))


@dataclass(frozen=True)
class _Studies:
    """Many samples from y = x + AR(1) errors."""

    slopes: Floats
    std_errors: Floats
    first_residuals: Floats

    @classmethod
    def of(cls, rho: float, x_kind: str) -> "_Studies":
        x, times = np.linspace(0, 10, ROWS), _times(x_kind)
        errors = np.take_along_axis(core.ar1_errors(_shocks(), rho), times, axis=1)
        fits = TrueLine(0, 1, 1).fit_lines(x, errors)
        residuals = core.least_squares_fit(line_design(x), errors[0])[1]
        return cls(fits.slope, fits.std_error, residuals[np.argsort(times[0])])

    @property
    def misses(self) -> Floats:
        """How far each slope is from the truth, in its own reported standard errors."""
        return (self.slopes - 1) / self.std_errors

    @property
    def covered(self) -> float:
        return float((np.abs(self.misses) <= core.t_multiplier(0.95, ROWS - 2)).mean())


@cache
def _shocks() -> Floats:
    return generator(4).standard_normal((STUDIES, ROWS))


@cache
def _times(x_kind: str) -> Ints:
    """When each study observes each x: in rising order, or in a random order of its own."""
    rising = np.tile(np.arange(ROWS), (STUDIES, 1))
    return rising if x_kind == "drifts" else generator(5).permuted(rising, axis=1)


@cache
def _coverage_curve(x_kind: str) -> tuple[Floats, Floats]:
    rhos = np.linspace(*RHOS, 31)
    return rhos, np.array([100 * _Studies.of(rho, x_kind).covered for rho in rhos])


_REACH = 10


def subgroups(fit: LeastSquares | None = None) -> Explorer:
    """One line for all the rows, beside a line for each group. Slide the groups together.

    Takes a straight line whose table has a column of 2 to 8 groups. Controls: ``by``, that
    column, and ``together``: at 1, every group's means have moved to the overall means.

    Examples
    --------
    >>> round(rk.explore.subgroups().set(together=1).numbers["slope"], 2)
    0.2
    """
    fit = lm("bill_depth ~ bill_length", load("penguins")) if fit is None else fit
    x, sample = line_column(fit, "subgroups"), fit.sample
    table = sample.table[sample.used].drop(columns=list(sample.values))
    groupings = {
        name: FitsByGroup.of(sample, name)
        for name in table.columns.drop_duplicates(keep=False)
        if 2 <= table[name].nunique(dropna=False) <= min(_MOST_GROUPS, fit.n / 2)
    }
    if not groupings:
        raise RegkitError(
            f"subgroups needs another column in the fit's table, with 2 to {_MOST_GROUPS} "
            "groups of rows. Make one, perhaps with pd.qcut, and fit again."
        )
    rows = Pickable(sample, x)
    columns = [(wording.shorten(name, 30), name) for name in groupings]
    sliders = {
        "together": controls.slider("Slide together", 0, 1, 0, step=0.02),
        "by": controls.menu("Groups", columns, columns[0][1]),
    }

    def scene(ax: Axes, by: Any) -> Frame:
        groups = groupings[by]
        x, y = np.hstack([groups.slid(0), groups.slid(1)])
        ax.set(xlim=marks.padded(x), ylim=marks.padded(y, above=0.14))
        looks = {
            wording.shorten(name, 14): style.series_points(k).but(**_group_line(k))
            for k, name in enumerate(groups.names)
        }
        marks.legend(ax, {"All rows": _POOLED} | looks, "upper center", ncols=5)
        name_line_axes(ax, sample)

        def frame(together: float) -> Reading:
            shown = rows.positions
            x, y = groups.slid(together)
            for k, own in enumerate(groups.slopes):
                inside = groups.codes == k
                mine = shown[inside[shown]]
                ax.plot(x[mine], y[mine], **style.series_points(k).but(ms=4.5, alpha=0.45))
                _draw_line(ax, x[inside], y[inside], own, _group_line(k))
            slope = groups.pooled_slope(together)
            _draw_line(ax, x, y, slope, _POOLED)
            pairs = zip(groups.names, groups.slopes, strict=True)
            within = wording.listing(
                [f"{name} {number(own, 3)}" for name, own in pairs], _MOST_GROUPS
            )
            return Reading(
                f"Through all the rows, the slope is {number(slope, 3)}. Within the groups: "
                f"{within}." + rows.note,
                slope=slope,
                within=dict(zip(groups.names, groups.slopes.tolist(), strict=True)),
            )

        return frame

    return live(scene, sliders, size=(7.2, 4.4))


_POOLED = style.LINE.but(lw=3)


def _group_line(position: int) -> style.Look:
    return style.series_line(position).but(lw=2.4, alpha=1)


def _draw_line(ax: Axes, x: Floats, y: Floats, slope: float, look: style.Look) -> None:
    """The line of this slope through the means."""
    ends = np.array([x.min(), x.max()])
    ax.plot(ends, y.mean() + slope * (ends - x.mean()), **look)
