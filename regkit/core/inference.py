"""Standard errors, tests and intervals (chapters 02 and 03)."""

import numpy as np
import scipy  # which loads scipy.special only when it is first used

from regkit.arrays import Floats
from regkit.numerics.qr import QR, decompose


def slope_sd(sigma: Floats | float, x: Floats) -> Floats:
    """How much a line's slope varies between samples: σ/√Sxx. With s for σ, it is SE(b₁)."""
    return sigma / np.sqrt(((x - x.mean()) ** 2).sum())


def standard_error(a: Floats, s: float, x: Floats | QR, w: Floats | None = None) -> Floats:
    """The standard error of the combination a′b, for each row a: s·√(a′(X′WX)⁻¹a).

    For a straight line, a = (0, 1) gives s/√Sxx for the slope, and a = (1, x₀) gives
    s·√(1/n + (x₀ - x̄)²/Sxx) for the fitted mean.
    """
    return s * np.sqrt((decompose(x, w).to_q(a) ** 2).sum(axis=-1))


def t_statistic(estimate: Floats, std_error: Floats, value: float = 0) -> Floats:
    """How many standard errors an estimate is from a claimed value: t = (b - value)/SE."""
    return (estimate - value) / std_error


def t_p_value(t: Floats | float, df: float, alternative: str = "two-sided") -> Floats:
    """The area under the t curve beyond ±t; or only the area that is "less" or "greater"."""
    if alternative == "two-sided":
        return 2 * t_p_value(np.abs(t), df, "greater")
    return np.asarray(scipy.special.stdtr(df, t if alternative == "less" else -t))


def t_multiplier(level: float, df: float) -> float:
    """t*, which leaves an area of (1 - level)/2 in each tail of the t curve."""
    return -float(scipy.special.stdtrit(df, (1 - level) / 2))


def confidence_interval(
    estimate: Floats, std_error: Floats, df: float, level: float = 0.95
) -> tuple[Floats, Floats]:
    """b ± t*·SE."""
    margin = t_multiplier(level, df) * std_error
    return estimate - margin, estimate + margin


def bonferroni(p_value: float, tests: int) -> float:
    """The p-value for the most extreme of m tests: m·p, but at most 1."""
    return min(tests * p_value, 1.0)


def f_statistic(sum_sq: Floats | float, df: Floats | float, mse: float) -> Floats:
    """What some terms explain for each of their df, as a multiple of the noise: F = (SS/df)/MSE."""
    return np.divide(sum_sq / df, mse)


def f_p_value(f: Floats | float, df1: Floats | int, df2: float) -> Floats:
    """The area under the F curve beyond f."""
    return np.asarray(scipy.special.fdtrc(df1, df2, f))


def f_quantile(share: float, df1: int, df2: float) -> float:
    """The F that has this share of the curve's area below it."""
    return float(scipy.special.fdtri(df1, df2, share))


def f_density(f: Floats, df1: int, df2: int) -> Floats:
    """The height of the F curve. With R² = df₁·F/(df₁·F + df₂), it comes from R²'s beta curve."""
    r2 = df1 * f / (df1 * f + df2)
    return r2 ** (df1 / 2) * (1 - r2) ** (df2 / 2) / (f * scipy.special.beta(df1 / 2, df2 / 2))


def chi_squared_p_value(statistic: float, df: int) -> float:
    """The area under the χ² curve beyond the statistic."""
    return float(scipy.special.chdtrc(df, statistic))
