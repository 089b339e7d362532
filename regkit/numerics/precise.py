"""Sums of products in twice the usual precision, for fits that lose digits to cancellation.

A value is carried as a pair (high, low) whose exact sum it is. NumPy's longdouble would be
simpler, but on Windows and on Apple's processors it is an ordinary double.
"""

import numpy as np

from regkit.arrays import Floats


def precise_residuals(x: Floats, y: Floats, estimates: Floats) -> tuple[Floats, Floats]:
    """y - Xb."""
    fitted, fitted_low = _dot(x, estimates)
    high, low = _add(y, -fitted)
    return _add(high, low - fitted_low)


def precise_score(x: Floats, centre: Floats, high: Floats, low: Floats) -> Floats:
    """(X - centre)′e, which is zero at the least-squares solution."""
    centred, centred_low = _add(x, -centre)
    score, score_low = _dot(centred.T, high)
    return score + (score_low + high @ centred_low + low @ centred)


def _add(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Knuth's two-sum: the rounded sum, and what rounding took from it."""
    total = a + b
    b_rounded = total - a
    return total, (a - (total - b_rounded)) + (b - b_rounded)


def _halves(a: Floats) -> tuple[Floats, Floats]:
    """Veltkamp's split into two numbers of 26 bits, whose products are exact."""
    scaled = a * (2.0**27 + 1)
    high = scaled - (scaled - a)
    return high, a - high


def _dot(matrix: Floats, vector: Floats) -> tuple[Floats, Floats]:
    products = matrix * vector
    (a, a_low), (b, b_low) = _halves(matrix), _halves(vector)
    lost = ((a * b - products) + a * b_low + a_low * b) + a_low * b_low
    # Adding and removing a large power of two rounds the products to a grid where sums are exact.
    grid = np.ldexp(4.0, np.frexp(np.abs(products).sum(axis=-1, keepdims=True))[1])
    coarse = (products + grid) - grid
    return coarse.sum(axis=-1), ((products - coarse) + lost).sum(axis=-1)
