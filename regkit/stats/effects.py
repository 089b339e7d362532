"""What a model says about one predictor: its slope, and the change over a step.

Each is an average over the fitted rows. Its standard error comes from the delta method: near the
estimates it is a linear combination of the coefficients, whose weights are its gradient.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from regkit import core, limits, wording
from regkit.arrays import Floats
from regkit.errors import RegkitError, suggest, warn
from regkit.formula.columns import Columns
from regkit.stats.fit import Fit, require_fit
from regkit.stats.original_scale import Response
from regkit.stats.prediction import warn_of_extrapolation
from regkit.stats.sample import take

Step = float | str | tuple[Any, Any]
_MOST_SKETCHED = 20_000


def slopes(
    fit: Fit,
    variable: str,
    *,
    at: float | Iterable[float] | str | None = None,
    by: str | None = None,
    scale: str = "model",
    level: float = 0.95,
) -> pd.DataFrame:
    """The slope of the fitted curve for one unit of a raw predictor, through all its terms.

    The columns are those of ``tidy``. As R's ``marginaleffects::avg_slopes``, but with exact
    derivatives, and with the model's t distribution where that package uses z. Formulas:
    ``rk.core.original_slope``, and ``standard_error`` of the gradient.

    Parameters
    ----------
    at : "mean", a number or a list of numbers, optional
        Where to take the slope, a row for each; by default it is averaged over the fitted rows.
        Any other predictors keep their observed values, and are averaged over.
    by : column name, optional
        Gives a row for each of its groups, averaged over that group's rows.
    scale : {"model", "original"}
        "original" gives the slope of the back-transformed curve, which is a median.

    Examples
    --------
    >>> fit = rk.lm("log(mpg) ~ log(horsepower)", rk.load("auto"))
    >>> rk.slopes(fit, "horsepower", at=[60, 200], scale="original")["estimate"].round(2).tolist()
    [-0.47, -0.05]
    """
    curve = Curve.of(fit, variable, scale, "slopes")
    curve.require_numeric()
    places = None if at is None else _read_places(at, curve.x)
    groups = {None: curve} if by is None else curve.by_group(by)
    effects = [g.slope(x) for g in groups.values() for x in ([g.x] if places is None else places)]
    index = pd.Index(["average"] if places is None else places)
    table = curve.table(effects, pd.Index([*index] * len(groups)), level)
    if places is not None:
        curve.warn_of_extrapolation(places)
    if by is None:
        return table
    both = pd.MultiIndex.from_product([list(groups), index], names=[by, variable])
    return table.set_axis(both.droplevel(1) if places is None else both)


def contrast(
    fit: Fit, variable: str, *, step: Step = 1, scale: str = "model", level: float = 0.95
) -> pd.DataFrame:
    """The change in the fitted value, new minus old, when a raw predictor takes a step.

    One row, with the columns of ``tidy``, averaged over the fitted rows. As R's
    ``marginaleffects::avg_comparisons``, but on the model's t distribution. Its standard error is
    ``rk.core.standard_error`` of the gradient.

    Parameters
    ----------
    step : number, "sd", "2sd", "iqr" or (low, high)
        A number moves each row forward from its own value. "sd" goes from half a standard
        deviation below the mean to half above, "2sd" from a whole one below to a whole one above,
        and "iqr" from the lower quartile to the upper. For a factor, give two of its levels.
    scale : {"model", "original"}
        "original" gives the difference between back-transformed values, which are medians. The
        standard error belongs to that scale too.

    Examples
    --------
    >>> fit = rk.lm("log(mpg) ~ log(weight)", rk.load("auto"))
    >>> change = rk.contrast(fit, "weight", step=(2000, 3000), scale="original")
    >>> change[["estimate", "std_error"]].round(2).to_numpy().tolist()
    [[-11.29, 0.39]]
    """
    curve = Curve.of(fit, variable, scale, "contrast")
    old, new, name = curve.ends(step)
    change = curve.height(new) - curve.height(old)
    return curve.table([change], pd.Index([name]), level)


@dataclass(frozen=True)
class Effect:
    """A function of the coefficients: its value at their estimates, and its gradient there."""

    estimate: float
    gradient: Floats

    def __sub__(self, other: "Effect") -> "Effect":
        return Effect(self.estimate - other.estimate, self.gradient - other.gradient)


@dataclass(frozen=True, eq=False)
class Curve:
    """A fit along one predictor, averaged over the others: y = g⁻¹(η), where η = x′b."""

    fit: Fit
    variable: str
    response: Response
    values: Columns  # the predictors, in the rows to average over
    caller: str

    @classmethod
    def of(cls, fit: object, variable: str, scale: str, caller: str) -> "Curve":
        fit = require_fit(fit, caller)
        predictors = fit.sample.predictors
        if not predictors:
            raise RegkitError(f"{caller} needs a model with a predictor, and this one has none.")
        if not isinstance(variable, str) or variable not in predictors:
            raise RegkitError(
                f"{caller} needs the name of a predictor's column, and {variable!r} is not one in "
                f"{fit.formula}. {suggest(variable, predictors)}"
            )
        values = {name: fit.sample.values[name] for name in predictors}
        return cls(fit, variable, Response.on(fit.sample, scale), values, caller)

    @property
    def x(self) -> Floats:
        return self.values[self.variable]

    def along(self) -> Floats:
        """Values across the predictor's range, at which to draw the curve."""
        self.require_numeric()
        return np.linspace(self.x.min(), self.x.max(), 61)

    def sketch(self) -> "Curve":
        """The curve for a drawing: of a very large sample, averaged over a random share."""
        if len(self.x) <= _MOST_SKETCHED:
            return self
        rows = np.random.default_rng(0).choice(len(self.x), _MOST_SKETCHED, replace=False)
        return replace(self, values={name: found[rows] for name, found in self.values.items()})

    def by_group(self, column: str) -> "dict[Any, Curve]":
        """The curve within each group of rows, in the order of the groups."""
        sample = self.fit.sample
        codes, names = pd.factorize(sample.column(column), sort=True)
        if len(names) > limits.COEFFICIENTS or (
            column in sample.numeric_predictors and len(names) > 12
        ):
            raise RegkitError(
                f"by= needs groups, but {column!r} has {len(names):,} different values. Cut it "
                "into a few, perhaps with pd.qcut, as a column of the table."
            )
        return {
            name: replace(self, values=take(self.values, codes == code))
            for code, name in enumerate(names.tolist())
        }

    def height(self, x: Any) -> Effect:
        """The average fitted value with the predictor at x: one value, or one for each row."""
        _, rows, y = self._at(x)
        with np.errstate(divide="ignore"):
            stretch = 1 / self.response.rate(y)  # dy/dη
        return Effect(float(y.mean()), stretch @ rows / len(y))

    def slope(self, x: float | Floats) -> Effect:
        """The average of dy/dx = dy/dη · dη/dx, by the chain rule."""
        values, rows, y = self._at(x)
        row_slopes = self.fit.sample.design.slopes(values, len(y), self.variable)
        if (kinked := ~np.isfinite(row_slopes).all(axis=1)).any():
            raise RegkitError(
                f"{self.caller} needs a curve with a slope, but this one has a corner or is "
                f"vertical where {self.variable} is {values[self.variable][kinked][0]:g}. "
                "Choose other values with at=, or take a step with rk.contrast."
            )
        linear_slope = self.fit.mean_at(row_slopes)
        with np.errstate(all="ignore"):
            stretch = 1 / (rate := self.response.rate(y))
            slope = core.original_slope(linear_slope, rate)
            bend = -self.response.rate(y, 2) * stretch**3  # d²y/dη²
        gradient = stretch @ row_slopes + (bend * linear_slope) @ rows
        return Effect(float(slope.mean()), gradient / len(y))

    def ends(self, step: Step) -> tuple[Any, Any, str]:
        """Where a step starts and stops, and its name."""
        if self._levels and isinstance(step, tuple | list) and len(step) == 2:
            return step[0], step[1], f"{step[0]} to {step[1]}"
        self.require_numeric()
        if isinstance(step, Real) and np.isfinite(size := float(step)) and size != 0:
            moved = self.x + size
            if np.mean((moved < self.x.min()) | (moved > self.x.max())) > 0.5:
                warn(
                    f"Extrapolating: a step of {size:g} takes most rows beyond the data, in which "
                    f"{self.variable} runs from {self.x.min():.10g} to {self.x.max():.10g}."
                )
            return self.x, moved, f"{size:+g}"
        old, new = ends = _read_ends(step, self.x)
        self.warn_of_extrapolation(ends)
        digits = max(4, 2 + int(np.log10(np.abs(ends).max() / abs(new - old))))
        return old, new, f"{wording.number(old, digits)} to {wording.number(new, digits)}"

    def standard_errors(self, effects: list[Effect]) -> Floats:
        return self.fit.standard_error_at(np.array([effect.gradient for effect in effects]))

    def table(self, effects: list[Effect], index: pd.Index, level: float) -> pd.DataFrame:
        estimates = np.array([effect.estimate for effect in effects])
        errors, names = self.standard_errors(effects), index.rename(self.variable)
        table = self.fit.t_table(estimates, errors, level, names)
        self.fit.warn_of_caveat()
        return table.rename_axis(columns=self.response.centre)

    def require_numeric(self) -> None:
        if self._levels:
            raise RegkitError(
                f"{self.caller} needs a numeric predictor here, and {self.variable!r} is a factor. "
                f"To compare two levels, use rk.contrast with step={self._levels[:2]!r}."
            )

    def warn_of_extrapolation(self, places: Floats) -> None:
        warn_of_extrapolation(self.fit.sample, {self.variable: places})

    @property
    def _levels(self) -> tuple[Any, ...]:
        factors = self.fit.sample.factors
        return next((factor.levels for factor in factors if factor.column == self.variable), ())

    def _at(self, x: Any) -> tuple[Columns, Floats, Floats]:
        """The predictors' values with this one set to x, the design's rows, and the fitted y."""
        n = len(self.x) if np.ndim(x) or len(self.values) > 1 else 1  # else all rows are alike
        values = self.values | {self.variable: np.full(n, x)}
        rows = self.fit.sample.design.matrix(values, n)
        y = self.response.curve(self.fit.mean_at(np.where(np.isfinite(rows), rows, np.nan)))
        if (lost := ~np.isfinite(y)).any():
            place = values[self.variable][lost][0]
            raise RegkitError(
                f"{self.caller} needs a fitted {self.response.name}, and the model gives none "
                f"where {self.variable} is {place:{'' if self._levels else 'g'}}. "
                "Keep to values of the predictor at which the model holds."
            )
        return values, rows, y


def _read_places(at: Any, x: Floats) -> Floats:
    if isinstance(at, str) and at == "mean":
        return np.array([x.mean()])
    places = _finite_numbers(at)
    if len(places) == 0:
        raise RegkitError(f"at takes 'mean', a number or a list of numbers, not {at!r}.")
    return places


def _read_ends(step: Any, x: Floats) -> Floats:
    ends = _finite_numbers(step)
    match step:
        case str("sd" | "2sd") if len(x) > 1:
            ends = x.mean() + x.std(ddof=1) * np.array([-1, 1]) / (2 if step == "sd" else 1)
        case str("iqr"):
            ends = np.quantile(x, [0.25, 0.75])
    if len(ends) != 2:
        raise RegkitError(
            f"step takes a number other than 0, 'sd', '2sd', 'iqr' or (low, high), not {step!r}."
        )
    if ends[0] == ends[1]:
        raise RegkitError(
            f"step={step!r} starts and stops at {ends[0]:g}. Give two different values."
        )
    return ends


def _finite_numbers(given: Any) -> Floats:
    """One number or a list of them; empty for anything else."""
    items = list(given) if pd.api.types.is_list_like(given) else [given]
    sound = all(isinstance(item, Real) and np.isfinite(float(item)) for item in items)
    return np.array(items if sound and not isinstance(given, dict) else [], dtype=float)
