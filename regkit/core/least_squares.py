"""Fitting, and how well a fit does (chapters 01 and 03)."""

import numpy as np

from regkit.arrays import Floats
from regkit.numerics.qr import QR, decompose, refine


def least_squares_fit(x: Floats | QR, y: Floats, w: Floats | None = None) -> tuple[Floats, Floats]:
    """The coefficients b that make Σw·e² least, and their residuals e = y - Xb.

    For a straight line, b₁ = Sxy/Sxx and b₀ = ȳ - b₁x̄. In general X is first written as QR, where
    the columns of Q are uncorrelated. Then each of those has its own slope, as if it were alone.

    >>> b, e = least_squares_fit(np.array([[1, 0], [1, 1], [1, 2]]), np.array([1, 2, 6]))
    >>> b.round(6).tolist(), e.round(6).tolist()
    ([0.5, 2.5], [0.5, -1.0, 0.5])
    """
    qr, y = decompose(x, w), np.asarray(y, dtype=float)
    y_mean = qr.mean(y)
    slopes = qr.project(y - y_mean)
    b, e = qr.coefficients(slopes, y_mean), y - y_mean - qr.fitted(slopes)
    return refine(qr, y, b, e)  # this changes only the last few digits


def sum_of_squares(values: Floats, w: Floats | None = None) -> Floats:
    """Σw·v². It is SSE for the residuals, SSReg for ŷ - ȳ, and SST for y - ȳ."""
    return np.vecdot(values if w is None else w * values, values)


def sse_of_line(sse: float, n: int, sxx: float, too_high: float, too_steep: Floats) -> Floats:
    """SSE for any other line: the least SSE + n·(error in height at x̄)² + Sxx·(error in slope)²."""
    return sse + n * too_high**2 + sxx * too_steep**2


def residual_sd(sse: Floats | float, df: float) -> Floats:
    """s = √(SSE/(n - p)), which estimates the errors' standard deviation σ."""
    return np.sqrt(sse / df)


def correlation(x: Floats, y: Floats) -> float:
    """Pearson's r = Sxy/√(Sxx·Syy)."""
    dx, dy = x - x.mean(), y - y.mean()
    return float(dx @ dy / np.sqrt(dx @ dx) / np.sqrt(dy @ dy))


def r_squared(ss_regression: float, sst: float) -> float:
    """The share of the variation that is explained: R² = SSReg/SST, which is 1 - SSE/SST."""
    return ss_regression / sst


def adjusted_r_squared(r_squared: float, df_total: int, df_resid: float) -> float:
    """1 - (1 - R²)(n - 1)/(n - p), which charges for each coefficient."""
    return 1 - (1 - r_squared) * df_total / df_resid


def log_likelihood(sse: Floats | float, n: int, w: Floats | None = None) -> Floats:
    """How probable the fit makes the data: ℓ = -n/2·(log(2π·SSE/n) + 1) + Σlog(w)/2."""
    return -n / 2 * (np.log(2 * np.pi / n * sse) + 1) + (0 if w is None else np.log(w).sum() / 2)


def aic(log_likelihood: float, n_coef: int) -> float:
    """AIC = -2ℓ + 2(p + 1), where the 1 is for σ. Lower is better."""
    return -2 * log_likelihood + 2 * (n_coef + 1)


def bic(log_likelihood: float, n_coef: int, n: int) -> float:
    """BIC = -2ℓ + log(n)·(p + 1), which charges more than AIC does for each coefficient."""
    return -2 * log_likelihood + float(np.log(n)) * (n_coef + 1)
