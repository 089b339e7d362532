"""Measures of a bend, of uneven spread and of shape in the residuals (chapter 05)."""

import numpy as np
import scipy

from regkit.arrays import Floats
from regkit.core.inference import f_statistic
from regkit.core.least_squares import correlation, sum_of_squares
from regkit.numerics.qr import QR, decompose, unexplained_directions
from regkit.numerics.shapiro_wilk import shapiro_weights


def added_sum_of_squares(
    columns: Floats, e: Floats, x: Floats | QR, w: Floats | None = None
) -> tuple[float, int]:
    """How far SSE would fall if these columns joined the model, and how many df they add.

    Only the part z of a column that the model cannot already fit counts. It removes (Σw·z·e)² for
    Σw·z² = 1. The curvature test adds the square of ŷ in this way.
    """
    qr = decompose(x, w)
    z = unexplained_directions(qr, columns)
    return float(((z @ qr.times_weights(e)) ** 2).sum()), len(z)


def breusch_pagan(e: Floats, q: Floats) -> float:
    """n·R², from regressing e² on the predictors. The rows of q are those, made orthonormal."""
    squares = e**2 - (e**2).mean()
    return float(len(e) * sum_of_squares(q @ squares) / sum_of_squares(squares))


def brown_forsythe(distances: list[Floats]) -> float:
    """The F that compares groups' mean distances from their own medians, |e - median|."""
    sizes, means = np.array([[len(d), d.mean()] for d in distances]).T
    between = float(sum_of_squares(means - np.average(means, weights=sizes), sizes))
    within = sum(sum_of_squares(d - d.mean()) for d in distances) / (sizes.sum() - len(sizes))
    return float(f_statistic(between, len(sizes) - 1, max(float(within), 1e-20)))


def skewness(e: Floats) -> float:
    """The mean of z³, for z = (e - mean)/SD. It is positive if the longer tail is on the right."""
    z = (e - e.mean()) / e.std()
    return float((z * z * z).mean())


def excess_kurtosis(e: Floats) -> float:
    """The mean of z⁴, less the normal curve's 3. It is positive if the tails are heavy."""
    z = (e - e.mean()) / e.std()
    return float(((z * z) ** 2).mean() - 3)


def normal_density(x: Floats, sd: float = 1.0) -> Floats:
    """The height of the normal curve with mean 0: exp(-x²/2σ²)/(σ√(2π))."""
    return np.exp(-((x / sd) ** 2) / 2) / (sd * np.sqrt(2 * np.pi))


def normal_scores(n: int) -> Floats:
    """Where n sorted normal values typically lie: the z with (i - ½)/n of the area below it."""
    offset = 3 / 8 if n <= 10 else 1 / 2  # as R's ppoints has it
    return scipy.special.ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset))


def quartile_line(values: Floats) -> tuple[float, float]:
    """The line through a QQ plot's quartiles: intercept (Q₁ + Q₃)/2, and slope IQR/1.349."""
    lower, upper = np.quantile(values, [0.25, 0.75])
    return float(lower + upper) / 2, float((upper - lower) / (2 * scipy.special.ndtri(0.75)))


def shapiro_wilk(e: Floats) -> float:
    """W, the squared correlation of the sorted values with what are nearly their normal scores."""
    return min(correlation(np.sort(e), shapiro_weights(len(e))) ** 2, 1.0)
