"""Each row's influence, with guards for the rows and fits at which the formulas break down."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regkit import core
from regkit.arrays import EPSILON, Floats
from regkit.stats.sample import Sample


@dataclass(frozen=True, eq=False)
class Influence:
    """One value for each row, or NaN where it is undefined."""

    sample: Sample
    residuals: Floats
    sse: float
    rounding: float  # a sum of squares this small is only the rounding of the data

    @cached_property
    def leverage(self) -> Floats:
        """Within rounding of 1, it is 1."""
        h = core.leverage(self.sample.qr)
        return np.where(h > 1 - 256 * EPSILON * self.sample.qr.condition, 1, h)

    @cached_property
    def standardized(self) -> Floats:
        return core.standardized(self._e, self._s)

    @cached_property
    def studentized(self) -> Floats:
        return core.studentized(self._e, self._s, self._h)

    @cached_property
    def deleted(self) -> Floats:
        """In the units of y, even in a weighted fit."""
        return core.deleted_residual(self.residuals, self._h)

    @cached_property
    def sigma_without(self) -> Floats:
        qr, h = self.sample.qr, self._h
        sse = np.where(np.isnan(h), self.sse, core.sse_without(self.sse, self._e, h))
        # Where one row holds nearly all of SSE the subtraction cancels, so add up the others.
        for row in np.flatnonzero(sse < 1e-4 * self.sse):
            others = self.residuals + qr.fitted(qr.q[row]) * qr.times_weights(self.deleted)[row]
            others[row] = 0
            total = core.sum_of_squares(others, qr.weights)
            sse[row] = total if total * (1 - h[row]) ** 2 > self.rounding else 0
        return core.residual_sd(sse, self._df - 1 if self._df > 1 else np.nan)

    @cached_property
    def studentized_external(self) -> Floats:
        """Infinite if the other rows fit exactly."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return core.studentized(self._e, self.sigma_without, self._h)

    @cached_property
    def cooks_d(self) -> Floats:
        return core.cooks_distance(self.studentized, self._h, self.sample.x.shape[1])

    @property
    def dffits(self) -> Floats:
        with np.errstate(invalid="ignore"):
            return core.dffits(self.studentized_external, self._h)

    @cached_property
    def _e(self) -> Floats:
        weights = self.sample.weights
        return self.residuals if weights is None else self.residuals * self.sample.root_weights

    @cached_property
    def _h(self) -> Floats:
        """The leverage, or NaN for a row that the fit must pass through."""
        alone = self.leverage == 1
        return np.where(alone, np.nan, self.leverage) if alone.any() else self.leverage

    @property
    def _df(self) -> int:
        return len(self.residuals) - self.sample.x.shape[1]

    @property
    def _s(self) -> float:
        return float(core.residual_sd(self.sse, self._df)) if self.sse else np.nan
