"""Do neighbouring rows have similar errors? Only rows in a meaningful order can say."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd
import scipy

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError, require_choice
from regkit.stats.fit import Fit
from regkit.stats.inference import TestResult
from regkit.stats.least_squares import LeastSquares
from regkit.stats.residual_tests import verdict
from regkit.stats.residuals import residuals_of, root_weights, testable_residuals

MOST_FOR_EXACT = 1000
_ALTERNATIVES = {
    "greater": ("one-sided", "positive autocorrelation"),
    "less": ("one-sided", "negative autocorrelation"),
    "two-sided": ("two-sided", "autocorrelation"),
}


def autocorrelation(fit: Fit, lags: int | None = None) -> "pd.Series[float]":
    """The correlation of each residual with the one 1, 2, ... rows before it.

    R: ``acf(residuals(fit))``, with the same default number of lags and without lag 0.

    Examples
    --------
    >>> fit = rk.lm("consumption ~ income", rk.load("macrodata"))
    >>> rk.autocorrelation(fit, lags=2).round(2).to_dict()
    {1: 0.87, 2: 0.84}
    """
    e = residuals_of(fit, "autocorrelation")
    if lags is None:
        lags = min(int(10 * np.log10(fit.n)), fit.n - 1)
    if not isinstance(lags, Integral) or not 0 < lags < fit.n:
        raise RegkitError(f"lags must be a whole number from 1 to {fit.n - 1:,}, not {lags!r}.")
    if np.ptp(e) <= 1e-10 * np.abs(e).max():
        raise RegkitError("autocorrelation needs residuals that vary. Add an intercept.")
    e = e - e.mean()
    index = pd.RangeIndex(1, lags + 1, name="lag")
    return pd.Series([e[k:] @ e[:-k] / (e @ e) for k in index], index, name="autocorrelation")


def chance_autocorrelation(n: int) -> float:
    """The size that about 95% of the autocorrelations of n independent values stay within."""
    return float(scipy.special.ndtri(0.975) / n**0.5)


@dataclass(frozen=True, repr=False)
class DurbinWatson(TestResult):
    """The statistic d, and whether its p-value is ``exact`` or the normal approximation."""

    exact: bool


def durbin_watson(
    fit: LeastSquares, *, alternative: str = "greater", approximate: bool = False
) -> DurbinWatson:
    """d = Σ(eₜ - eₜ₋₁)²/Σe², in the table's order: near 2 for independent errors.

    R: ``lmtest::dwtest(fit, exact = TRUE)``.

    Parameters
    ----------
    alternative : {"greater", "less", "two-sided"}
        The sign of the autocorrelation to look for. Positive autocorrelation makes d small.
    approximate : bool
        Uses the normal approximation, as is done anyway beyond 1,000 rows. R does from 100.

    Examples
    --------
    >>> round(rk.durbin_watson(rk.lm("consumption ~ income", rk.load("macrodata"))).statistic, 2)
    0.25
    """
    e = testable_residuals(fit, "durbin_watson")
    require_choice("alternative", alternative, _ALTERNATIVES)
    d = float(np.diff(e) @ np.diff(e) / (e @ e))
    steps = np.diff(fit.sample.basis.q.T * root_weights(fit.sample)).T
    exact = fit.n <= MOST_FOR_EXACT and not approximate
    below, above = _exact_tails(d, steps) if exact else _normal_tails(d, steps)
    p_value = {"greater": below, "less": above}.get(alternative, min(2 * below, 2 * above, 1))
    sides, departure = _ALTERNATIVES[alternative]
    sentence = (
        f"Durbin-Watson d = {d:.3f}, {wording.p_equals(p_value)} ({sides}, "
        f"{'exact' if exact else 'approximate: by the normal approximation'}). "
        f"{verdict(p_value, departure)} It tells of dependence only if the rows' order has meaning."
    )
    return DurbinWatson(d, p_value, sentence, exact)


# With independent normal errors, d is distributed as Σλz²/Σz² for n - p standard normal z. The λ
# are the largest eigenvalues of DD′ - BB′, where D takes differences and B = DQ is `steps`.


def _exact_tails(d: float, steps: Floats) -> tuple[float, float]:
    size, p = steps.shape
    form = 2 * np.eye(size) - np.eye(size, k=1) - np.eye(size, k=-1) - steps @ steps.T
    gaps = np.linalg.eigvalsh(form)[p - 1 :] - d
    if np.abs(gaps).max() < 1e-10:  # the design allows d no other value
        return 1.0, 1.0
    if gaps.sum() > 0:
        below = _chance_negative(gaps)
        return below, 1 - below
    above = _chance_negative(-gaps)
    return 1 - above, above


def _chance_negative(a: Floats) -> float:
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


def _normal_tails(d: float, steps: Floats) -> tuple[float, float]:
    """From the mean and variance of d, which need only Σλ and Σλ², two traces."""
    n, df = len(steps) + 1, len(steps) + 1 - steps.shape[1]
    products, bends = steps.T @ steps, np.diff(steps, axis=0, prepend=0, append=0)
    total = 2 * (n - 1) - np.trace(products)
    squares = 6 * n - 8 - 2 * np.einsum("ij,ij", bends, bends) + (products**2).sum()
    variance = 2 * (squares - total**2 / df) / (df * (df + 2))
    z = (d - total / df) / max(variance, 1e-14) ** 0.5
    return float(scipy.special.ndtr(z)), float(scipy.special.ndtr(-z))


def carry_over(shocks: Floats, rho: float) -> Floats:
    """AR(1) errors of variance 1, from standard normal shocks along the last axis.

    Each is ρ times the one before it, plus √(1 - ρ²) times its own shock.
    """
    errors = np.array(shocks.T, order="C")
    errors[1:] *= (1 - rho**2) ** 0.5
    for t in range(1, len(errors)):
        errors[t] += rho * errors[t - 1]
    return errors.T
