"""Least squares on plain arrays: one QR decomposition that every fit in regkit builds on."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from regkit.arrays import EPSILON, Floats, Mask
from regkit.errors import RegkitError
from regkit.stats.blocks import row_blocks
from regkit.stats.normal_equations import weighted_fits
from regkit.stats.precise import precise_residuals, precise_score

# R calls a column aliased at 1e-7, but NIST's Filip problem has a true pivot of 6e-8.
_SMALLEST_PIVOT = 1e-11
# A direction that the rounding of the data would move by this much is not really there.
_MOST_NOISE = 1e-3
# Refine a solution that may have lost more than two of its sixteen digits.
_MOST_LOSS = 100


class AliasedError(RegkitError):
    """A column of the design is a combination of earlier ones, its partners."""

    def __init__(self, column: int, partners: list[int]) -> None:
        super().__init__("The rows cannot tell the model's terms apart.")
        self.column, self.partners = column, partners


@dataclass(frozen=True, eq=False)
class Basis:
    """The design's columns, turned so that they are orthonormal: Q = (X - centre) R⁻¹, Q′WQ = I.

    In these coordinates least squares is a projection, whatever the units or offsets of X.
    """

    q: Floats
    weights: Floats | None
    intercept: bool
    centre: Floats
    r_inverse: Floats
    spreads: Floats  # the lengths of the columns of X - centre
    lengths: Floats  # and of the columns of X

    @classmethod
    def of(cls, x: Floats, weights: Floats | None = None, *, intercept: bool = True) -> "Basis":
        """Decompose a design. With an intercept, its first column is the ones."""
        n, p = x.shape
        total = n if weights is None else weights.sum()
        centre = np.zeros(p)
        if intercept:
            centre[1:] = (x[:, 1:].sum(axis=0) if weights is None else weights @ x[:, 1:]) / total
        q = np.subtract(x, centre, order="F")
        blocks = row_blocks(n, p)
        pieces = [
            _triangle(q[rows] if weights is None else q[rows] * weights[rows, None] ** 0.5)
            for rows in blocks
        ]
        r = pieces[0] if len(pieces) == 1 else _triangle(np.vstack(pieces))
        spreads = np.sqrt(np.vecdot(r.T, r.T))
        lengths = np.hypot(spreads, total**0.5 * centre)
        r_inverse = _invert(r, spreads, lengths, centre)
        for rows in blocks:
            q[rows] = (r_inverse.T @ q[rows].T).T
        return cls(q, weights, intercept, centre, r_inverse, spreads, lengths)

    @property
    def condition(self) -> float:
        """Of X, once centred and scaled."""
        return float(self.spreads.dot(np.abs(self.r_inverse)).max())

    def project(self, y: Floats, reweights: Floats | None = None) -> Floats:
        """The coordinates of the least-squares fit to y, or to each row of a stack of responses.

        ``reweights`` multiplies the rows' weights, and may be a stack instead: 0s and 1s make
        folds, counts make resamples. A fit that they leave undetermined comes back as NaN.
        """
        if reweights is None:
            return self.weigh(y) @ self.q
        coordinates, determined = weighted_fits(self.q, y, self.weigh(reweights))
        coordinates[~determined] = np.nan
        return coordinates

    def coefficients(self, coordinates: Floats) -> Floats:
        """From coordinates, or a stack of them, to the coefficients of X."""
        estimates = coordinates.dot(self.r_inverse.T)
        estimates.T[0] -= estimates.dot(self.centre)
        return estimates

    def fitted(self, coordinates: Floats) -> Floats:
        return coordinates @ self.q.T

    def locate(self, x: Floats) -> Floats:
        """Rows of a design matrix, or any combinations of coefficients, as rows of Q."""
        return (x - x[..., :1] * self.centre) @ self.r_inverse

    def weigh(self, values: Floats) -> Floats:
        return values if self.weights is None else values * self.weights

    @cached_property
    def leverage(self) -> Floats:
        """The diagonal of the hat matrix, h = w·q′q. Within rounding of 1, it is 1."""
        leverage = self.weigh(np.einsum("ij,ij->i", self.q, self.q))
        leverage[leverage > 1 - 256 * EPSILON * self.condition] = 1
        return leverage


def _triangle(x: Floats) -> Floats:
    """R of x = QR. NumPy's own mode "r" spends half of a small fit's QR on making the mask."""
    packed = np.linalg.qr(x, "raw")[0].T[: x.shape[1]]
    return packed * _upper(*packed.shape)


@lru_cache(maxsize=8)
def _upper(n_rows: int, n_columns: int) -> Floats:
    return np.triu(np.ones((n_rows, n_columns)))


def _invert(r: Floats, spreads: Floats, lengths: Floats, centre: Floats) -> Floats:
    """R⁻¹, unless a column adds nothing, or only rounding error, to those before it."""
    sound = _before_first(np.abs(r.diagonal()) <= _SMALLEST_PIVOT * spreads)
    inverse = np.linalg.inv(r[:sound, :sound])
    column = _before_first(lengths[:sound].dot(np.abs(inverse)) > _MOST_NOISE / EPSILON)
    if column == len(spreads):
        return inverse
    recipe = inverse[:column, :column] @ r[:column, column]
    shares = np.abs(recipe) * spreads[:column]
    if centre.any():
        shares[0] = abs(centre[column] - recipe @ centre[:column]) * lengths[0]
    raise AliasedError(column, np.flatnonzero(shares > 1e-9 * lengths[column]).tolist())


def _before_first(faulty: Mask) -> int:
    """How many entries come before the first faulty one, if there is one."""
    return [*faulty.tolist(), True].index(True)


def spanning_rows(q: Floats) -> list[int]:
    """As many rows as there are columns, each as unlike the earlier ones as can be."""
    rows = []
    for _ in range(q.shape[1]):
        lengths = np.einsum("ij,ij->i", q, q)
        rows.append(row := int(lengths.argmax()))
        q = q - np.outer(q @ q[row], q[row] / lengths[row])
    return rows


@dataclass(frozen=True, eq=False)
class Solution:
    """One least-squares fit."""

    basis: Basis
    level: float  # the mean of y if there is an intercept, else 0
    coordinates: Floats  # of y - level
    estimates: Floats
    residuals: Floats
    sse: float
    rounding: float  # a sum of squares this small is only the rounding of the data

    @property
    def df_resid(self) -> int:
        return len(self.residuals) - len(self.estimates)

    @property
    def sigma(self) -> float:
        """s = √(SSE/(n - p))."""
        return (self.sse / self.df_resid) ** 0.5 if self.df_resid else np.nan

    @property
    def ss_regression(self) -> float:
        explained = self.coordinates[self.basis.intercept :]
        total = float(explained @ explained)
        return total if self.sse or total > self.rounding else 0.0

    @property
    def r_squared(self) -> float:
        total = self.ss_regression + self.sse
        return self.ss_regression / total if total else np.nan

    def mean_at(self, x: Floats) -> Floats:
        """x′b for each row of a design matrix."""
        return self.level * x[..., 0] + self.basis.locate(x) @ self.coordinates

    def standard_error_at(self, x: Floats) -> Floats:
        """s·√(x′(X′WX)⁻¹x) for each row of a design matrix."""
        return self.sigma * np.sqrt((self.basis.locate(x) ** 2).sum(axis=-1))


def solve(basis: Basis, x: Floats, y: Floats) -> Solution:
    """Fit y to the design x, of which ``basis`` is the decomposition."""
    total = len(y) if basis.weights is None else basis.weights.sum()
    level = float(basis.weigh(y).sum() / total) if basis.intercept else 0.0
    residuals = y - level
    coordinates = basis.project(residuals)
    residuals -= basis.fitted(coordinates)
    estimates = basis.coefficients(coordinates)
    estimates[0] += level
    sse = float(basis.weigh(residuals) @ residuals)

    # Digits are lost where a tight fit rests on similar columns, or the intercept cancels.
    sst = sse + coordinates @ coordinates
    cancelled = abs(level) + np.abs(estimates) @ np.abs(basis.centre)
    remaining = max(abs(estimates[0]), (sse / total) ** 0.5)
    if basis.condition**2 * sst > _MOST_LOSS**2 * sse or cancelled > _MOST_LOSS * remaining:
        for _ in range(1 if basis.condition < 1e4 else 3):
            step, residuals = _correction(basis, x, y, estimates)
            estimates += basis.coefficients(step)
        residuals -= basis.fitted(step)
        coordinates = basis.project(y - level - residuals)
        sse = float(basis.weigh(residuals) @ residuals)

    size = (total * level**2 + sst) ** 0.5
    rounding = float(EPSILON * (16 * size + np.abs(estimates) @ basis.lengths)) ** 2
    if sse <= rounding or len(y) == len(estimates):
        residuals, sse = np.zeros_like(y), 0.0
    return Solution(basis, level, coordinates, estimates, residuals, sse, rounding)


def least_squares(
    x: Floats, y: Floats, weights: Floats | None = None, *, intercept: bool = True
) -> Solution:
    """Decompose and solve in one step."""
    return solve(Basis.of(x, weights, intercept=intercept), x, y)


def _correction(basis: Basis, x: Floats, y: Floats, estimates: Floats) -> tuple[Floats, Floats]:
    """The residuals of the estimates in twice the precision, and what is left to fit in them."""
    residuals, score = np.empty_like(y), np.zeros_like(estimates)
    for rows in row_blocks(*x.shape):
        high, low = precise_residuals(x[rows], y[rows], estimates)
        weights = 1.0 if basis.weights is None else basis.weights[rows]
        score += precise_score(x[rows], basis.centre, weights * high, weights * low)
        residuals[rows] = high
    return score @ basis.r_inverse, residuals
