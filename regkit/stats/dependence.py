"""Rows that are not independent: neighbours in order, and members of a group."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import TypeVar

import numpy as np
import pandas as pd

from regkit import core, wording
from regkit.arrays import Floats, Ints
from regkit.display import TestResult
from regkit.errors import RegkitError, require_choice, warn
from regkit.numerics.durbin_watson import exact_tails, normal_tails
from regkit.stats.conditions import verdict
from regkit.stats.fit import Fit, require_fit, residuals_of
from regkit.stats.least_squares import LeastSquares, testable_residuals
from regkit.stats.sample import Sample

MOST_FOR_EXACT = 1000
_ALTERNATIVES = {
    "greater": ("one-sided", "positive autocorrelation"),
    "less": ("one-sided", "negative autocorrelation"),
    "two-sided": ("two-sided", "autocorrelation"),
}
AnyFit = TypeVar("AnyFit", bound=Fit)


def autocorrelation(fit: Fit, lags: int | None = None) -> "pd.Series[float]":
    """The correlation of each residual with the one 1, 2, ... rows before it.

    R: ``acf(residuals(fit))``, with the same default number of lags and without lag 0. The
    formula is ``rk.core.autocorrelation``.

    Examples
    --------
    >>> fit = rk.lm("consumption ~ income", rk.load("macrodata"))
    >>> rk.autocorrelation(fit, lags=2).round(2).to_dict()
    {1: 0.87, 2: 0.84}
    """
    e = residuals_of(fit, "autocorrelation")
    if lags is None:
        lags = min(int(10 * np.log10(fit.n)), fit.n - 1)
    if not isinstance(lags, Integral) or not 0 < lags < fit.n:
        raise RegkitError(f"lags must be a whole number from 1 to {fit.n - 1:,}, not {lags!r}.")
    if np.ptp(e) <= 1e-10 * np.abs(e).max():
        raise RegkitError("autocorrelation needs residuals that vary. Add an intercept.")
    e = e - e.mean()
    index = pd.RangeIndex(1, lags + 1, name="lag")
    return pd.Series([core.autocorrelation(e, k) for k in index], index, name="autocorrelation")


@dataclass(frozen=True, repr=False)
class DurbinWatson(TestResult):
    """The statistic d, and whether its p-value is ``exact`` or the normal approximation."""

    exact: bool


def durbin_watson(
    fit: LeastSquares, *, alternative: str = "greater", approximate: bool = False
) -> DurbinWatson:
    """d = Σ(eₜ - eₜ₋₁)²/Σe², in the table's order: near 2 for independent errors.

    R: ``lmtest::dwtest(fit, exact = TRUE)``. The formula is ``rk.core.durbin_watson``.

    Parameters
    ----------
    alternative : {"greater", "less", "two-sided"}
        The sign of the autocorrelation to look for. Positive autocorrelation makes d small.
    approximate : bool
        Uses the normal approximation, as is done anyway beyond 1,000 rows. R does from 100.

    Examples
    --------
    >>> round(rk.durbin_watson(rk.lm("consumption ~ income", rk.load("macrodata"))).statistic, 2)
    0.25
    """
    e = testable_residuals(fit, "durbin_watson")
    require_choice("alternative", alternative, _ALTERNATIVES)
    d = core.durbin_watson(e)
    steps = np.diff(fit.sample.qr.q.T * fit.sample.root_weights).T
    exact = fit.n <= MOST_FOR_EXACT and not approximate
    below, above = exact_tails(d, steps) if exact else normal_tails(d, steps)
    p_value = {"greater": below, "less": above}.get(alternative, min(2 * below, 2 * above, 1))
    sides, departure = _ALTERNATIVES[alternative]
    sentence = (
        f"Durbin-Watson d = {d:.3f}, {wording.p_equals(p_value)} ({sides}, "
        f"{'exact' if exact else 'approximate: by the normal approximation'}). "
        f"{verdict(p_value, departure)} It tells of dependence only if the rows' order has meaning."
    )
    return DurbinWatson(d, p_value, sentence, exact)


def groups_of(sample: Sample, column: str) -> tuple[Ints, pd.Index]:
    """The group of each of the sample's rows, -1 where it is missing, and the groups in order."""
    return pd.factorize(sample.column(column), sort=True)


def by_group(fit: AnyFit, column: str) -> dict[object, AnyFit]:
    """The fit's model, refitted to each value of another column. Pass it to :func:`compare`.

    R: ``lapply(split(data, data$column), function(rows) update(fit, data = rows))``.

    Examples
    --------
    >>> pooled = rk.lm("bill_depth ~ bill_length", rk.load("penguins"))
    >>> rk.compare(rk.by_group(pooled, "species"))["bill_length"].round(2).to_dict()
    {'Adelie': 0.18, 'Chinstrap': 0.22, 'Gentoo': 0.2}
    """
    sample = require_fit(fit, "by_group").sample
    codes, names = groups_of(sample, column)
    if column in sample.values:
        raise RegkitError(
            f"{column!r} is in the model, and would never vary within a group. "
            "Fit the model without it first."
        )
    if names.empty:
        raise RegkitError(f"{column!r} is missing in every row of the fit. Choose another column.")
    if len(lacking := sample.labels[codes < 0]):
        warn(f"{column!r} is missing, so there is no group, for {wording.rows(lacking)}.")
    fits, positions = {}, np.flatnonzero(sample.used)
    for code, name in enumerate(names.tolist()):
        try:
            fits[name] = fit.refit(sample.keep(positions[codes == code]))
        except RegkitError as error:
            raise RegkitError(
                f"by_group needs a fit in each group, and there is none where {column} is "
                f"{name!r}. {error}"
            ) from None
    return fits


@dataclass(frozen=True, eq=False)
class FitsByGroup:
    """A straight line's x and y, split into each group's means and what varies within groups."""

    names: list[str]
    codes: Ints
    within: Floats  # a row for x and a row for y, as in `between`
    between: Floats
    centre: Floats

    @classmethod
    def of(cls, sample: Sample, column: str) -> "FitsByGroup":
        """Rows that have no group make one of their own."""
        codes, levels = groups_of(sample, column)
        names = [*map(str, levels), *["(missing)"] * bool((codes < 0).any())]
        codes, pair = codes % len(names), np.array([sample.x[:, 1], sample.y])
        centre = pair.mean(axis=1, keepdims=True)
        means = np.array([np.bincount(codes, row) for row in pair - centre]) / np.bincount(codes)
        return cls(names, codes, pair - centre - means[:, codes], means[:, codes], centre)

    def slid(self, share: float) -> Floats:
        """x and y, with each group moved this share of the way to the overall means."""
        return self.centre + self.within + (1 - share) * self.between

    def pooled_slope(self, share: float) -> float:
        x, y = self.slid(share) - self.centre
        return float(x @ y / (x @ x)) if x @ x > self._no_spread else np.nan

    @cached_property
    def slopes(self) -> Floats:
        """Each group's own slope, or NaN if its x never varies."""
        sxx, sxy = (np.bincount(self.codes, self.within[0] * row) for row in self.within)
        return sxy / np.where(sxx > self._no_spread, sxx, np.nan)

    @cached_property
    def _no_spread(self) -> float:
        return 1e-20 * float(((self.within[0] + self.between[0]) ** 2).sum())
