"""What a robust method is given, and what it gives back."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regkit.arrays import EPSILON, Floats, Ints, Mask
from regkit.stats.kernel import Basis, weighted_fits

# A line that ignores a very distant x is ill conditioned in Q, but each step mends the last.
_LEAST_PIVOT = 1e-14


@dataclass(frozen=True, eq=False)
class Problem:
    """A design in orthonormal coordinates, and a response. Fits come in stacks, one to a row.

    With ``counts``, each fit of the stack has its own sample of the rows, all of one size.
    """

    q: Floats
    x: Floats  # the design's last column, as it was
    y: Floats  # less `level`, so that a large offset costs no digits
    level: float
    intercept: bool
    zero: float  # a scale no larger than this is only rounding
    counts: Floats | None = None
    drawn: Ints | None = None  # for each fit, each row as often as it counts

    @classmethod
    def of(cls, basis: Basis, x: Floats, y: Floats) -> Self:
        some = y[:: len(y) // 500 + 1]
        level = float(kth_smallest(some, len(some) // 2 + 1)) if basis.intercept else 0.0
        sizes = np.abs(some - level)
        typical = kth_smallest(sizes, len(some) // 2 + 1) or np.abs(y - level).mean()
        zero = max(1e-11 * float(typical) + 4 * EPSILON * abs(level), 1e-100)
        return cls(basis.q, x[:, -1], y - level, level, basis.intercept, zero)

    @property
    def n(self) -> int:
        return len(self.y) if self.drawn is None else self.drawn.shape[1]

    @property
    def p(self) -> int:
        return self.q.shape[1]

    def rows(self, rows: Ints) -> Self:
        """The problem on these rows alone."""
        return replace(self, q=np.asfortranarray(self.q[rows]), x=self.x[rows], y=self.y[rows])

    def counted(self, counts: Floats) -> Self:
        positions = np.tile(np.arange(len(self.y)), len(counts))
        drawn = positions.repeat(counts.astype(np.intp).ravel()).reshape(len(counts), -1)
        return replace(self, counts=counts, drawn=drawn)

    def only(self, fits: Mask) -> Self:
        """The problem for a part of the stack."""
        if self.counts is None or self.drawn is None:
            return self
        return replace(self, counts=self.counts[fits], drawn=self.drawn[fits])

    def coefficients(self, basis: Basis, coordinates: Floats) -> Floats:
        estimates = basis.coefficients(coordinates)
        estimates[..., 0] += self.level
        return estimates

    def residuals(self, coordinates: Floats) -> Floats:
        return self.y - coordinates @ self.q.T

    def project(self, values: Floats, weights: Floats | None = None) -> Floats:
        """Weighted least-squares fits to these values, as far as the weights determine them."""
        weights = self._count(np.ones((1, len(self.y))) if weights is None else weights)
        return weighted_fits(self.q, values, weights, least_pivot=_LEAST_PIVOT, partly=True)

    def is_determined(self, weights: Floats) -> bool:
        found = weighted_fits(self.q, self.y, weights[None], least_pivot=_LEAST_PIVOT)
        return not np.isnan(found).any()

    def mean_square(self, values: Floats) -> Floats:
        return np.vecdot(self._count(values), values) / self.n

    def median(self, values: Floats) -> Floats:
        if self.drawn is not None:
            values = values.take(self.drawn + len(self.y) * np.arange(len(values))[:, None])
        half = self.n // 2
        split = np.partition(values, half)
        return split[:, half] if self.n % 2 else (split[:, :half].max(axis=1) + split[:, half]) / 2

    def _count(self, values: Floats) -> Floats:
        return values if self.counts is None else values * self.counts


@dataclass(frozen=True, eq=False)
class Estimate:
    """A stack of fits. ``scale`` is NaN for a method that has none."""

    coordinates: Floats
    scale: Floats
    converged: Mask
    # For a stack of one: the start, then each pass, as (coordinates, the scale that led to them).
    steps: tuple[tuple[Floats, Floats], ...] = ()

    @classmethod
    def direct(cls, coordinates: Floats, *, converged: bool = True) -> Self:
        """One fit that has no scale."""
        return cls(coordinates.reshape(1, -1), np.array([np.nan]), np.array([converged]))


def kth_smallest(values: Floats, k: int) -> Floats:
    """Along the last axis, and counting from 1."""
    return np.partition(values, k - 1)[..., k - 1]
