"""Standard errors that allow for uneven spread or for dependence (chapters 06 and 10).

The usual formula gives every row's error the variance s². These let each residual speak for
itself. All are a sandwich, (X′WX)⁻¹ M (X′WX)⁻¹, and differ only in its middle: the meat M.
"""

import numpy as np

from regkit.arrays import Floats, Ints
from regkit.numerics.qr import QR, decompose


def scores(e: Floats, x: Floats | QR, w: Floats | None = None) -> Floats:
    """Each row's pull on the fit, u = w·e·q, where q is its row of X once X is made orthonormal."""
    qr = decompose(x, w)
    return qr.q * qr.times_weights(e)[:, None]


def hc_meat(u: Floats, h: Floats, n_coef: int, kind: str = "HC3") -> Floats:
    """M = Σc·uu′. From HC0 to HC3, c is 1, n/(n - p), 1/(1 - h) and 1/(1 - h)²."""
    if kind in ("HC2", "HC3"):
        u = u / (1 - h[:, None]) ** (0.5 if kind == "HC2" else 1)
    return u.T @ u * (len(u) / (len(u) - n_coef) if kind == "HC1" else 1)


def cluster_meat(u: Floats, groups: Ints, n_coef: int) -> Floats:
    """M = G/(G - 1)·(n - 1)/(n - p)·ΣUU′, where U is the sum of u in one of the G groups."""
    sums = np.array([np.bincount(groups, column) for column in u.T])
    n, count = len(u), sums.shape[1]
    return sums @ sums.T * count / (count - 1) * (n - 1) / (n - n_coef)


def hac_meat(u: Floats, lags: int, n_coef: int) -> Floats:
    """Newey and West's M = n/(n - p)·ΣΣ(1 - k/(L + 1))·uᵢuⱼ′, over rows k = 0 to L apart.

    That is ΣUU′/(L + 1), where U is the sum of u in a window of L + 1 rows that slides along.
    """
    n = len(u)
    sums = np.pad(u, [(0, lags), (0, 0)]).cumsum(axis=0)
    sums[lags + 1 :] -= sums[: n - 1].copy()
    return sums.T @ sums / (lags + 1) * n / (n - n_coef)


def sandwich_error(a: Floats, meat: Floats, x: Floats | QR, w: Floats | None = None) -> Floats:
    """The standard error of the combination a′b, for each row a: √(a′Va) for the sandwich V."""
    q = decompose(x, w).to_q(a)
    return np.sqrt(np.maximum(np.vecdot(q @ meat, q), 0))


def wald_statistic(estimates: Floats, covariance: Floats) -> float:
    """The F for the claim that k estimates are all truly 0: b′V⁻¹b/k. NaN if V has no inverse."""
    if not len(estimates) or not np.isfinite(covariance).all():
        return np.nan
    if np.linalg.matrix_rank(covariance, rtol=1e-12, hermitian=True) < len(estimates):
        return np.nan
    return float(estimates @ np.linalg.solve(covariance, estimates)) / len(estimates)
