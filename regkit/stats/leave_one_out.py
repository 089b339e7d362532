"""What would change if each row were left out, from closed formulas and without refitting."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regkit.arrays import Floats
from regkit.stats.kernel import Solution


@dataclass(frozen=True, eq=False)
class Influence:
    """One value for each row, or NaN where it is undefined. In a weighted fit, e is √w·(y - ŷ)."""

    solution: Solution

    @property
    def leverage(self) -> Floats:
        """h: the share of a row's fitted value that comes from its own response."""
        return self.solution.basis.leverage

    @cached_property
    def weighted_residuals(self) -> Floats:
        """e, in the units of s."""
        weights = self.solution.basis.weights
        return self.solution.residuals * (1 if weights is None else np.sqrt(weights))

    @cached_property
    def standardized(self) -> Floats:
        """e/s."""
        return self.weighted_residuals / (self.solution.sigma or np.nan)

    @cached_property
    def studentized(self) -> Floats:
        """r = e/(s√(1 - h)): each residual over its own standard error."""
        return self.standardized / np.sqrt(self._remainder)

    @cached_property
    def deleted(self) -> Floats:
        """(y - ŷ)/(1 - h): how far the fit without a row misses that row, in the units of y."""
        return self.solution.residuals / self._remainder

    @cached_property
    def sigma_without(self) -> Floats:
        """s without the row: √((SSE - e²/(1 - h))/(n - p - 1))."""
        solution, basis = self.solution, self.solution.basis
        sse = solution.sse - np.where(
            self.leverage < 1, self.weighted_residuals**2 / self._remainder, 0
        )
        # Where one row holds nearly all of SSE the subtraction cancels, so add up the others.
        for row in np.flatnonzero(sse < 1e-4 * solution.sse):
            others = solution.residuals + basis.q @ basis.q[row] * self._pull[row]
            others[row] = 0
            total = basis.weigh(others) @ others
            sse[row] = total if total * self._remainder[row] ** 2 > solution.rounding else 0
        return np.sqrt(sse / (solution.df_resid - 1 if solution.df_resid > 1 else np.nan))

    @cached_property
    def studentized_external(self) -> Floats:
        """t = e/(s₍ᵢ₎√(1 - h)): infinite if the other rows fit exactly."""
        return self._over_sigma_without(self.weighted_residuals / np.sqrt(self._remainder))

    @cached_property
    def cooks_d(self) -> Floats:
        """How far all fitted values move when a row is left out: r²/p · h/(1 - h)."""
        p = len(self.solution.estimates)
        return self.studentized**2 / p * self.leverage / self._remainder

    @cached_property
    def dffits(self) -> Floats:
        """How far a row's own fitted value moves, in standard errors: t·√(h/(1 - h))."""
        with np.errstate(invalid="ignore"):
            return self.studentized_external * np.sqrt(self.leverage / self._remainder)

    @property
    def dfbetas(self) -> Floats:
        """How far each coefficient moves, in standard errors: (b - b₍ᵢ₎)/(s₍ᵢ₎√(X′WX)⁻¹ⱼⱼ)."""
        basis = self.solution.basis
        to_coefficients = basis.locate(np.eye(len(basis.centre)))
        directions = to_coefficients / np.linalg.norm(to_coefficients, axis=1, keepdims=True)
        return self._over_sigma_without(directions @ basis.q.T * self._pull).T

    @cached_property
    def _remainder(self) -> Floats:
        """1 - h, or NaN for a row that the fit must pass through."""
        return np.where(self.leverage < 1, 1 - self.leverage, np.nan)

    @cached_property
    def _pull(self) -> Floats:
        return self.solution.basis.weigh(self.deleted)

    def _over_sigma_without(self, values: Floats) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return values / self.sigma_without


def studentized_at_cooks(distance: float, leverage: Floats, n_coef: int) -> Floats:
    """The residual r that gives this Cook's distance at each leverage: √(D·p·(1 - h)/h)."""
    return np.sqrt(distance * n_coef * (1 - leverage) / leverage)
