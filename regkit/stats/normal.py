"""What a sample from a normal distribution looks like, once it is sorted."""

import numpy as np
import scipy

from regkit.arrays import Floats


def normal_scores(n: int) -> Floats:
    """Where n sorted standard normal values typically lie. R: ``qnorm(ppoints(n))``."""
    offset = 3 / 8 if n <= 10 else 1 / 2
    return scipy.special.ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset))


def quartile_line(values: Floats) -> tuple[float, float]:
    """The intercept and slope of the line through a QQ plot's two quartiles. R: ``qqline``."""
    lower, upper = np.quantile(values, [0.25, 0.75])
    return float(lower + upper) / 2, float((upper - lower) / (2 * scipy.special.ndtri(0.75)))


def normal_curve(x: Floats, sd: float = 1.0) -> Floats:
    """The density of N(0, sd²)."""
    return np.exp(-((x / sd) ** 2) / 2) / (sd * np.sqrt(2 * np.pi))
