"""Royston's (1992) approximations for Shapiro and Wilk's W: its weights, and its tail area.

SciPy has them too, but importing ``scipy.stats`` costs a kernel half a second and 50 MB.
"""

import numpy as np
import scipy
from numpy.polynomial.polynomial import polyval

from regkit.arrays import Floats

# What is added to the last weight and the one before it, as polynomials in 1/√n.
_END_CORRECTIONS = np.array([
    [0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056],
    [0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
])  # fmt: skip


def shapiro_weights(n: int) -> Floats:
    """Normal scores of length 1, corrected at each end."""
    m = scipy.special.ndtri((np.arange(1, n + 1) - 3 / 8) / (n + 1 / 4))
    m /= np.linalg.norm(m)
    if n == 3:
        return m
    k = 1 if n <= 5 else 2
    ends = m[::-1][:k] + polyval(n**-0.5, _END_CORRECTIONS[:k].T)
    inner = m[k:-k] * np.sqrt((1 - 2 * ends @ ends) / (m[k:-k] @ m[k:-k]))
    return np.concatenate([-ends, inner, ends[::-1]])


def shapiro_p_value(w: float, n: int) -> float:
    """The chance of a W so small. A transformation of 1 - W is nearly normal."""
    if n == 3:
        return max(float(6 / np.pi * np.arcsin(w**0.5) - 2), 0.0)
    gap = np.log(max(1 - w, 1e-300))
    if n <= 11:
        gap = -np.log(max(0.459 * n - 2.273 - gap, 1e-300))
        mean = polyval(n, [0.5440, -0.39978, 0.025054, -0.0006714])
        log_sd = polyval(n, [1.3822, -0.77857, 0.062767, -0.0020322])
    else:
        mean = polyval(np.log(n), [-1.5861, -0.31082, -0.083751, 0.0038915])
        log_sd = polyval(np.log(n), [-0.4803, -0.082676, 0.0030302])
    return float(scipy.special.ndtr((mean - gap) / np.exp(log_sd)))
