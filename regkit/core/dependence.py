"""Errors that resemble their neighbours (chapter 06)."""

import numpy as np
import scipy

from regkit.arrays import Floats


def autocorrelation(e: Floats, lag: int) -> float:
    """How alike residuals k rows apart are: Σeₜ·eₜ₋ₖ/Σe², for residuals with mean 0."""
    return float(e[lag:] @ e[:-lag] / (e @ e))


def chance_autocorrelation(n: int) -> float:
    """1.96/√n, which about 95% of the autocorrelations of independent values stay within."""
    return float(scipy.special.ndtri(0.975) / n**0.5)


def durbin_watson(e: Floats) -> float:
    """d = Σ(eₜ - eₜ₋₁)²/Σe². It is near 2 for independent errors, and near 0 for similar ones."""
    return float((np.diff(e) ** 2).sum() / (e @ e))


def ar1_errors(shocks: Floats, rho: float) -> Floats:
    """Errors that remember the last: εₜ = ρ·εₜ₋₁ + √(1 - ρ²)·shockₜ, along the last axis."""
    errors = np.array(shocks.T, order="C")
    for t in range(1, len(errors)):
        errors[t] = rho * errors[t - 1] + (1 - rho**2) ** 0.5 * errors[t]
    return errors.T
