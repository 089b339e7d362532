"""The studentized range's tail, for many values at once. SciPy's own takes 10 ms for each."""

import numpy as np
import scipy

from regkit.arrays import Floats
from regkit.numerics.batched import blocks

_NODES = np.append(np.linspace(0, 10, 1000, endpoint=False), np.geomspace(10, 1e5, 500))


def range_tail(q: Floats, groups: int, df: float) -> Floats:
    """P(largest - smallest of k normal values > q·s), summed over grids of s and of the largest."""
    if len(q) > 2 * len(_NODES):  # it is smooth, so for thousands of pairs it is interpolated
        return np.interp(q, _NODES, range_tail(_NODES, groups, df))
    low, high = scipy.special.chdtri(df, [1 - 1e-15, 1e-15])
    s = np.sqrt(np.geomspace(low, high, 160) / df)
    of_s = np.exp(df * (np.log(s) - (s * s - 1) / 2))
    z = np.linspace(-8, 8, 81)
    below = scipy.special.ndtr(z)
    of_z = np.exp(-z * z / 2) * below ** (groups - 1)
    tails = []
    for some in blocks(len(q), s.size * z.size):
        far = scipy.special.ndtr(z - q[some, None, None] * s[:, None]) / below
        tails.append((1 - (1 - far) ** (groups - 1)) @ of_z @ of_s)
    return np.concatenate(tails) / of_z.sum() / of_s.sum()
