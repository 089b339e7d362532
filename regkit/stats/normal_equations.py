"""Refitting under other weights, without another QR: for folds, resamples and robust passes."""

from functools import reduce
from itertools import starmap

import numpy as np

from regkit.arrays import Floats, Mask
from regkit.stats.blocks import block_rows, row_blocks

_TINY = 1e-300  # keeps a division by zero away


def weighted_fits(
    q: Floats, y: Floats, weights: Floats, least_pivot: float = 1e-10
) -> tuple[Floats, Mask | np.bool_]:
    """The coordinates of y under these weights, and whether the weights determine them all.

    Takes a stack of weights too, with one y or a stack. The normal equations are safe here,
    because Q is orthonormal. A coordinate that they leave open is 0.
    """
    equations, columns = _normal_equations(q, y, weights), range(q.shape[1])
    # For one fit these are operators on plain numbers, which cost less than trace and np.where.
    smallest, determined = least_pivot * sum([equations[k, k] for k in columns]), np.True_
    for k in columns:
        pivot = equations[k, k]
        sound = pivot > smallest
        row = equations[k] * (1 / (abs(pivot) + _TINY) * sound)
        equations -= equations[:, k, None] * row
        equations[k] = row
        determined &= sound
    return equations[:, -1].T, determined


def _normal_equations(q: Floats, y: Floats, weights: Floats) -> Floats:
    """[Q′WQ | Q′Wy], with any stack as the last axis."""
    n, p = q.shape
    if n > block_rows(p):
        blocks = ((q[rows], y[..., rows], weights[..., rows]) for rows in row_blocks(n, p))
        return reduce(np.add, starmap(_normal_equations, blocks))
    columns = q.T
    if weights.ndim == 1:
        return (columns * weights).dot(np.concatenate((columns, y[None])).T)
    if len(weights) < p:  # of the three factors, multiply first the two whose product is smaller
        left = ((weights[:, None] * columns) @ q).T
    else:
        left = ((columns[:, None] * columns).reshape(p * p, n) @ weights.T).reshape(p, p, -1)
    return np.concatenate((left, (columns @ (weights * y).T)[:, None]), axis=1)
