"""What each row does to the fit, found without refitting (chapter 07).

In a weighted fit, e is √w·(y - ŷ).
"""

import numpy as np

from regkit.arrays import Floats
from regkit.numerics.qr import QR, decompose


def leverage(x: Floats | QR, w: Floats | None = None) -> Floats:
    """h, the share of a row's fitted value that comes from its own response.

    For a straight line, h = 1/n + (x - x̄)²/Sxx. In general it is w·Σq², along that row of Q.
    """
    qr = decompose(x, w)
    return qr.times_weights(np.einsum("ij,ij->i", qr.q, qr.q))


def standardized(e: Floats, s: float) -> Floats:
    """e/s."""
    return e / s


def studentized(e: Floats, s: Floats | float, leverage: Floats) -> Floats:
    """A residual over its standard error: r = e/(s√(1 - h)). With s₍ᵢ₎, it is the external t."""
    return e / (s * np.sqrt(1 - leverage))


def deleted_residual(e: Floats, leverage: Floats) -> Floats:
    """How far the fit without a row misses that row: e/(1 - h)."""
    return e / (1 - leverage)


def sse_without(sse: float, e: Floats, leverage: Floats) -> Floats:
    """SSE for the fit without a row, from which comes s₍ᵢ₎: SSE - e²/(1 - h)."""
    return sse - e**2 / (1 - leverage)


def cooks_distance(studentized: Floats, leverage: Floats, n_coef: int) -> Floats:
    """How far all fitted values move when a row is left out: D = r²/p · h/(1 - h)."""
    return studentized**2 / n_coef * leverage / (1 - leverage)


def studentized_at_cooks(distance: float, leverage: Floats, n_coef: int) -> Floats:
    """The r that gives this Cook's distance at each leverage: √(D·p·(1 - h)/h)."""
    return np.sqrt(distance * n_coef * (1 - leverage) / leverage)


def dffits(external: Floats, leverage: Floats) -> Floats:
    """How far a row's own fitted value moves, in standard errors: t·√(h/(1 - h))."""
    return external * np.sqrt(leverage / (1 - leverage))


def dfbeta(deleted: Floats, x: Floats | QR, w: Floats | None = None) -> Floats:
    """How far each row moves each coefficient: b - b₍ᵢ₎ = (X′WX)⁻¹xᵢ·w·(y - ŷ)/(1 - h).

    DFBETAS is this, over the coefficient's standard error with s₍ᵢ₎ for s.
    """
    qr = decompose(x, w)
    return qr.coefficients(qr.q * qr.times_weights(deleted)[:, None])
