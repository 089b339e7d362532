"""What a robust method is given, and what it gives back."""

from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np

from regkit.arrays import EPSILON, Floats, Ints, Mask
from regkit.stats.kernel import Basis
from regkit.stats.normal_equations import weighted_fits

# A line that ignores a very distant x is ill conditioned in Q, but each step mends the last.
_LEAST_PIVOT = 1e-14

# An array for a stack of fits. For one fit it is a number, whose arithmetic is ten times as fast.
PerFit: TypeAlias = Any


@dataclass(frozen=True, eq=False)
class Problem:
    """A design in orthonormal coordinates, and a response.

    The methods take one fit, or a stack of fits, one to a row. With ``counts``, each fit of the
    stack has its own sample of the rows, all of one size.
    """

    q: Floats
    x: Floats  # the design's last column, as it was
    y: Floats  # less `level`, so that a large offset costs no digits
    level: float
    intercept: bool
    zero: float  # a scale no larger than this is only rounding
    whole: bool = True  # each row counts once, so Q′Q = I
    counts: Floats | None = None
    drawn: Ints | None = None  # for each fit, each row as often as it counts

    @classmethod
    def of(cls, basis: Basis, x: Floats, y: Floats) -> Self:
        some = y[:: len(y) // 500 + 1]
        middle = len(some) // 2 + 1
        level = float(kth_smallest(some, middle)) if basis.intercept else 0.0
        typical = kth_smallest(np.abs(some - level), middle) or np.abs(y - level).mean()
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
        q = np.asfortranarray(self.q[rows])
        return replace(self, q=q, x=self.x[rows], y=self.y[rows], whole=False)

    def counted(self, counts: Floats) -> Self:
        positions = np.tile(np.arange(len(self.y)), len(counts))
        drawn = positions.repeat(counts.astype(np.intp).ravel()).reshape(len(counts), -1)
        return replace(self, whole=False, counts=counts, drawn=drawn)

    def only(self, fits: Mask) -> Self:
        """The problem for a part of the stack."""
        if self.counts is None or self.drawn is None:
            return self
        return replace(self, counts=self.counts[fits], drawn=self.drawn[fits])

    def coefficients(self, basis: Basis, coordinates: Floats) -> Floats:
        estimates = basis.coefficients(coordinates)
        estimates.T[0] += self.level
        return estimates

    def residuals(self, coordinates: Floats) -> Floats:
        return self.y - coordinates.dot(self.q.T)

    def project(self, values: Floats, weights: Floats | None = None) -> Floats:
        """Weighted least-squares fits to these values, as far as the weights determine them."""
        if weights is None and self.whole:
            return values.dot(self.q)
        weights = self._count(np.ones(len(self.y)) if weights is None else weights)
        return weighted_fits(self.q, values, weights, _LEAST_PIVOT)[0]

    def is_determined(self, weights: Floats) -> bool:
        return bool(weighted_fits(self.q, self.y, weights, _LEAST_PIVOT)[1])

    def sum_of_squares(self, values: Floats) -> PerFit:
        return np.vecdot(self._count(values), values)

    def median_size(self, values: Floats) -> PerFit:
        sizes = np.abs(values)
        if self.drawn is not None:
            sizes = sizes.take(self.drawn + len(self.y) * np.arange(len(sizes))[:, None])
        half, odd = divmod(self.n, 2)
        sizes.partition(half)
        upper = sizes.T[half]
        return upper if odd else (sizes[..., :half].max(axis=-1) + upper) / 2

    def _count(self, values: Floats) -> Floats:
        return values if self.counts is None else values * self.counts


@dataclass(frozen=True, eq=False)
class Estimate:
    """One fit, or a stack of them."""

    coordinates: Floats
    scale: PerFit = np.nan  # for a method that has one
    converged: PerFit = True
    # For one fit: the start, then each pass, as (coordinates, the scale that led to them).
    steps: tuple[tuple[Floats, PerFit], ...] = ()

    def if_converged(self) -> Floats:
        """The coordinates, or NaN for a fit that is still on its way."""
        return np.where(self.converged, self.coordinates.T, np.nan).T

    def only(self, fits: Mask) -> "Estimate":
        """Some of the fits, and at least one."""
        if self.coordinates.ndim == 1:
            return self
        return Estimate(self.coordinates[fits], self.scale[fits], self.converged[fits])

    def replacing(self, fits: Mask, part: "Estimate") -> "Estimate":
        """With ``part`` in the place of ``only(fits)``."""
        if self.coordinates.ndim == 1:
            return part
        whole = Estimate(self.coordinates.copy(), self.scale.copy(), self.converged.copy())
        whole.coordinates[fits], whole.scale[fits] = part.coordinates, part.scale
        whole.converged[fits] = part.converged
        return whole


def kth_smallest(values: Floats, k: int) -> Floats:
    """Along the last axis, and counting from 1."""
    return np.partition(values, k - 1)[..., k - 1]
