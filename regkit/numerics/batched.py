"""Many fits at once, in blocks that suit the processor's cache or its memory."""

import numpy as np

from regkit.arrays import EPSILON, Floats, Mask

CACHE, MEMORY = 25_000, 2_000_000  # numbers


def blocks(count: int, each: int, room: int = CACHE, *, least: int = 1) -> list[slice]:
    """Runs of items, of ``each`` numbers apiece, that fit in so much room."""
    size = max(room // each, least)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def row_blocks(n: int, p: int) -> list[slice]:
    return blocks(n, p, least=8 * p)


def fitted_values(x: Floats, b: Floats) -> Floats:
    """Xb for each row of a stack of coefficients, on one design or on one for each."""
    return b @ x.T if x.ndim == 2 else (x @ b[..., None])[..., 0]


def weighted_fits(x: Floats, y: Floats, w: Floats, least: float = 1e-14) -> tuple[Floats, Mask]:
    """Solve X′WXb = X′Wy for each row of weights, and say which of them determine all of b.

    ``x`` and ``y`` are shared, or have one for each. The normal equations are safe only if the
    columns of X are nearly orthonormal. A direction with under the ``least`` share of the weight
    is left at 0.
    """
    n, p = x.shape[-2:]
    b, determined = np.empty((len(w), p)), np.empty(len(w), dtype=bool)
    for fits in blocks(len(w), p * (p if x.ndim == 2 and len(w) >= p * p else n), MEMORY):
        own_x, own_y = x if x.ndim == 2 else x[fits], y if y.ndim == 1 else y[fits]
        left, right = _normal_equations(own_x, own_y, w[fits])
        size = np.einsum("kii->k", left) + 1e-300
        inverse = np.linalg.inv(left + (EPSILON * size)[:, None, None] * np.eye(p))
        determined[fits] = sound = np.abs(np.einsum("kii->k", inverse)) * size * least < 1
        if not sound.all():
            inverse[~sound] = np.linalg.pinv(left[~sound], least, hermitian=True)
        b[fits] = np.einsum("kij,kj->ki", inverse, right)
    return b, determined


def _normal_equations(x: Floats, y: Floats, w: Floats) -> tuple[Floats, Floats]:
    n, p = x.shape[-2:]
    left, right = np.zeros((len(w), p, p)), np.zeros((len(w), p))
    for rows in row_blocks(n, p):
        columns, weights = x[..., rows, :].mT, w[:, rows]
        if x.ndim == 2 and len(w) >= p * p:  # the products of columns then serve every fit
            left += (weights @ (columns[:, None] * columns).reshape(p * p, -1).T).reshape(-1, p, p)
        else:
            left += (columns * weights[:, None]) @ columns.mT
        right += fitted_values(columns, weights * y[..., rows])
    return left, right
