"""The QR decomposition that every fit builds on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regkit.arrays import EPSILON, Floats
from regkit.numerics.batched import row_blocks, weighted_fits
from regkit.numerics.precise import precise_residuals, precise_score

# R calls a column aliased at 1e-7, but NIST's Filip problem has a true pivot of 6e-8.
_SMALLEST_PIVOT = 1e-11
# A direction that the rounding of the data would move by this much is not really there.
_MOST_NOISE = 1e-3
# Refine a solution that may have lost more than two of its sixteen digits.
_MOST_LOSS = 100


class AliasedError(np.linalg.LinAlgError):
    """A column of the design is a combination of earlier ones, its partners."""

    def __init__(self, column: int, partners: list[int]) -> None:
        super().__init__(f"Column {column} is a combination of the columns before it.")
        self.column, self.partners = column, partners


@dataclass(frozen=True, eq=False)
class QR:
    """The design's columns, turned so that they are orthonormal: Q = (X - centre) R⁻¹, Q′WQ = I.

    In these coordinates least squares is a projection, whatever the units or offsets of X.
    """

    x: Floats
    q: Floats
    weights: Floats | None
    intercept: bool
    centre: Floats
    r_inverse: Floats
    centred_norms: Floats  # the lengths of the columns of X - centre
    column_norms: Floats  # and of the columns of X

    @cached_property
    def condition(self) -> float:
        """Of X, once centred and scaled."""
        return float((self.centred_norms @ np.abs(self.r_inverse)).max())

    @property
    def total_weight(self) -> float:
        return len(self.q) if self.weights is None else float(self.weights.sum())

    def mean(self, y: Floats) -> float:
        """The weighted mean of y if there is an intercept to take it up, and else 0."""
        return float(self.times_weights(y).sum() / self.total_weight) if self.intercept else 0.0

    def project(self, y: Floats) -> Floats:
        """Q′Wy: the coordinates of the least-squares fit to y, or to each row of a stack."""
        return self.times_weights(y) @ self.q

    def project_counted(self, y: Floats, counts: Floats) -> Floats:
        """The same for each row of counts, which say how often each case is used.

        A fit that its cases leave undetermined comes back as NaN.
        """
        coordinates, determined = weighted_fits(self.q, y, self.times_weights(counts), 1e-10)
        coordinates[~determined] = np.nan
        return coordinates

    def coefficients(self, coordinates: Floats, y_mean: float = 0) -> Floats:
        """R⁻¹ times the coordinates, or each of a stack: the coefficients of X."""
        b = coordinates @ self.r_inverse.T
        b.T[0] += y_mean - b @ self.centre
        return b

    def fitted(self, coordinates: Floats) -> Floats:
        return coordinates @ self.q.T

    def to_q(self, rows: Floats) -> Floats:
        """Rows of a design matrix, or any combinations of coefficients, as rows of Q."""
        return (rows - rows[..., :1] * self.centre) @ self.r_inverse

    def times_weights(self, values: Floats) -> Floats:
        return values if self.weights is None else values * self.weights

    def rounding(self, y: Floats, b: Floats) -> float:
        """The sum of squares that the rounding of the data could give by itself."""
        size = float(self.times_weights(y) @ y) ** 0.5
        return float(EPSILON * (16 * size + np.abs(b) @ self.column_norms)) ** 2


def decompose(x: Floats | QR, w: Floats | None = None, *, intercept: bool | None = None) -> QR:
    """The QR of a design, unless it is one already. A first column of ones is an intercept."""
    if isinstance(x, QR):
        return x
    x, w = np.asarray(x, dtype=float), None if w is None else np.asarray(w, dtype=float)
    n, p = x.shape
    intercept = bool((x[:, 0] == 1).all()) if intercept is None else intercept
    total, centre = n if w is None else w.sum(), np.zeros(p)
    if intercept:
        centre[1:] = (x[:, 1:].sum(axis=0) if w is None else w @ x[:, 1:]) / total
    q, parts = np.subtract(x, centre, order="F"), row_blocks(n, p)
    scaled = (q[rows] if w is None else q[rows] * w[rows, None] ** 0.5 for rows in parts)
    r = np.asarray(np.linalg.qr(np.vstack([np.linalg.qr(part, "r") for part in scaled]), "r"))
    centred_norms = np.linalg.norm(r, axis=0)
    column_norms = np.hypot(centred_norms, total**0.5 * centre)
    r_inverse = _invert(r, centred_norms, column_norms, centre)
    for rows in parts:
        q[rows] = (r_inverse.T @ q[rows].T).T
    return QR(x, q, w, intercept, centre, r_inverse, centred_norms, column_norms)


def _invert(r: Floats, centred_norms: Floats, column_norms: Floats, centre: Floats) -> Floats:
    """R⁻¹, unless a column adds nothing, or only rounding error, to those before it."""
    tiny = np.abs(r.diagonal()) <= _SMALLEST_PIVOT * centred_norms[: len(r)]
    sound = [*tiny, True].index(True)
    inverse = np.linalg.inv(r[:sound, :sound])
    column = [*(column_norms[:sound] @ np.abs(inverse) > _MOST_NOISE / EPSILON), True].index(True)
    if column == len(centre):
        return inverse
    recipe = inverse[:column, :column] @ r[:column, column]
    shares = np.abs(recipe) * centred_norms[:column]
    if centre.any():
        shares[0] = abs(centre[column] - recipe @ centre[:column]) * column_norms[0]
    raise AliasedError(column, np.flatnonzero(shares > 1e-9 * column_norms[column]).tolist())


def refuse_rounded_copies(qr: QR, columns: list[int]) -> None:
    """Stop if one of these columns is a plain sum of earlier ones, but for its stored digits.

    That is R's test, at 1e-7. High powers, as in Filip's problem, come near to the lower ones only
    through terms that cancel, so they pass.
    """
    for k in columns:
        pivot = 1 / abs(qr.r_inverse[k, k])
        if pivot <= min(1e-7 * qr.column_norms[k], 1e-4 * qr.centred_norms[k]):
            shares = np.abs(qr.r_inverse[:k, k]) * pivot * qr.centred_norms[:k]
            if shares.sum() < 30 * qr.centred_norms[k]:
                raise AliasedError(k, np.flatnonzero(shares > 100 * pivot).tolist())


def refine(qr: QR, y: Floats, b: Floats, e: Floats) -> tuple[Floats, Floats]:
    """Win back the digits that a tight fit on similar columns, or a cancelling intercept, loses."""
    centred = y - (y_mean := qr.mean(y))
    sse, sst = (qr.times_weights(values) @ values for values in (e, centred))
    cancelled = abs(y_mean) + np.abs(b) @ np.abs(qr.centre)
    remaining = max(abs(b[0]), (sse / qr.total_weight) ** 0.5)
    if qr.condition**2 * sst <= _MOST_LOSS**2 * sse and cancelled <= _MOST_LOSS * remaining:
        return b, e
    for _ in range(1 if qr.condition < 1e4 else 3):
        score = np.zeros_like(b)
        for rows in row_blocks(*qr.x.shape):
            e[rows], low = precise_residuals(qr.x[rows], y[rows], b)
            w = 1.0 if qr.weights is None else qr.weights[rows]
            score += precise_score(qr.x[rows], qr.centre, w * e[rows], w * low)
        step = score @ qr.r_inverse
        b = b + qr.coefficients(step)
    return b, e - qr.fitted(step)


def spanning_rows(q: Floats) -> list[int]:
    """As many rows as there are columns, each as unlike the earlier ones as can be."""
    # SciPy's pivoted QR does this too, but its threads then compete with NumPy's for a while.
    unexplained, directions, rows = np.vecdot(q, q), q[:0], []
    for _ in range(q.shape[1]):
        rows.append(int(unexplained.argmax()))
        new = q[rows[-1]] - directions @ q[rows[-1]] @ directions
        directions = np.vstack([directions, new / np.linalg.norm(new)])
        unexplained -= (q @ directions[-1]) ** 2
    return rows


def log_volume(rows: Floats) -> float:
    """log det(AA′) for these rows of A, without forming the product."""
    return 2 * float(np.log(np.linalg.svd(rows, compute_uv=False)).sum())


def unexplained_directions(qr: QR, columns: Floats) -> Floats:
    """Orthonormal rows that span what these columns, given as rows, add to the design."""
    new = columns - qr.fitted(qr.project(columns))
    sizes, directions = np.linalg.eigh(qr.times_weights(new) @ new.T)
    usable = sizes > 1e-14 * (qr.times_weights(columns) * columns).sum()
    return (directions[:, usable] / np.sqrt(sizes[usable])).T @ new
