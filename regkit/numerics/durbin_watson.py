"""The tail areas of Durbin and Watson's d.

With independent normal errors, d is distributed as Σλz²/Σz² for n - p standard normal z. The λ
are the largest eigenvalues of DD′ - BB′, where D takes differences and B = DQ is ``steps``.
"""

import numpy as np
import scipy

from regkit.arrays import Floats


def exact_tails(d: float, steps: Floats) -> tuple[float, float]:
    size, p = steps.shape
    form = 2 * np.eye(size) - np.eye(size, k=1) - np.eye(size, k=-1) - steps @ steps.T
    gaps = np.linalg.eigvalsh(form)[p - 1 :] - d
    if np.abs(gaps).max() < 1e-10:  # the design allows d no other value
        return 1.0, 1.0
    if gaps.sum() > 0:
        below = _quadratic_form_cdf(gaps)
        return below, 1 - below
    above = _quadratic_form_cdf(-gaps)
    return 1 - above, above


def _quadratic_form_cdf(a: Floats) -> float:
    """P(Σaz² < 0), by inverting its moment generating function M(s) = Π(1 - 2sa)^(-1/2).

    Imhof integrates -M(s)/s up the imaginary axis. Going up through the saddle point instead,
    nothing cancels, so that a tiny probability keeps its digits.
    """
    if a.min() > -1e-13:
        return 0.0
    candidates = scipy.special.expit(np.linspace(-8, 8, 80)) / (2 * a.min())
    heights = -np.log1p(-2 * np.outer(candidates, a)).sum(axis=1) / 2 - np.log(-candidates)
    saddle = candidates[heights.argmin()]
    width = (2 * ((a / (1 - 2 * saddle * a)) ** 2).sum() + saddle**-2) ** -0.5
    u = np.arange(0, 32, step := 0.1)
    s = saddle + 1j * width * np.sinh(u)
    log_m = -np.log(1 - 2 * np.outer(s, a)).sum(axis=1) / 2
    return float(np.trapezoid((np.exp(log_m) / -s).real * width * np.cosh(u), dx=step) / np.pi)


def normal_tails(d: float, steps: Floats) -> tuple[float, float]:
    """From the mean and variance of d, which need only Σλ and Σλ², two traces."""
    n, df = len(steps) + 1, len(steps) + 1 - steps.shape[1]
    products, bends = steps.T @ steps, np.diff(steps, axis=0, prepend=0, append=0)
    total = 2 * (n - 1) - np.trace(products)
    squares = 6 * n - 8 - 2 * np.einsum("ij,ij", bends, bends) + (products**2).sum()
    variance = 2 * (squares - total**2 / df) / (df * (df + 2))
    z = (d - total / df) / max(variance, 1e-14) ** 0.5
    return float(scipy.special.ndtr(z)), float(scipy.special.ndtr(-z))
