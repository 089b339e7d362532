"""What each of several predictors has of its own (chapter 13)."""

import numpy as np

from regkit.arrays import Floats, Ints
from regkit.numerics.qr import QR, decompose, log_volume


def partial_residuals(column: int, x: Floats | QR, w: Floats | None = None) -> Floats:
    """What the other columns leave unexplained of column j: X(X′WX)⁻¹ⱼ/(X′WX)⁻¹ⱼⱼ.

    These are its residuals, were it regressed on them: the x of its added-variable plot.
    """
    qr = decompose(x, w)
    direction = qr.r_inverse[column]
    return qr.fitted(direction / (direction @ direction))


def vif(x: Floats | QR, w: Floats | None = None) -> Floats:
    """1/(1 - R²) for each column but the intercept, with R² from regressing it on the others."""
    qr = decompose(x, w)
    sst, sse = qr.centred_norms**2, 1 / (qr.r_inverse**2).sum(axis=1)  # of those regressions
    unexplained = sse / sst  # this is 1 - R²
    return 1 / unexplained[qr.intercept :]


def generalised_vif(columns: Ints | list[int], x: Floats | QR, w: Floats | None = None) -> float:
    """One VIF for a term of several columns: det(V)·det(C), for its blocks of C = X′WX and C⁻¹."""
    r_inverse = decompose(x, w).r_inverse
    r_inverse = r_inverse / np.linalg.norm(r_inverse, axis=1, keepdims=True)
    log_vif = log_volume(r_inverse[columns]) + log_volume(np.linalg.inv(r_inverse).T[columns])
    return float(np.exp(min(log_vif, 700)))
