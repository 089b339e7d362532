"""Large-sample covariances of robust fits, in the coordinates of Q, where X′X is the identity."""

import numpy as np

from regkit.arrays import Floats
from regkit.stats.robust.losses import Loss
from regkit.stats.robust.mm import S_LOSS
from regkit.stats.robust.problem import Estimate, Problem


def m_covariance(problem: Problem, estimate: Estimate, loss: Loss) -> Floats:
    """Huber's τ²(X′X)⁻¹, with his correction κ for small samples. As ``summary(rlm(...))``."""
    n, p, scale = problem.n, problem.p, estimate.scale
    u = problem.residuals(estimate.coordinates) / scale
    psi, slopes = loss.psi(u), loss.psi_slope(u)
    mean_slope = slopes.mean() if slopes.mean() > 0 else np.nan
    kappa = 1 + p * slopes.var(ddof=1) / (n * mean_slope**2)
    return (scale * kappa / mean_slope) ** 2 * (psi @ psi) / (n - p) * np.eye(p)


def mm_covariance(problem: Problem, estimate: Estimate, loss: Loss) -> Floats:
    """A sandwich that allows for the scale's having been estimated. As ``vcov(lmrob(...))``."""
    q, n, scale = problem.q, problem.n, estimate.scale
    u = problem.residuals(estimate.coordinates) / scale
    v = problem.residuals(estimate.steps[0][0]) / scale  # the residuals of the S fit
    psi, slopes, ceiling = loss.psi(u), loss.psi_slope(u), S_LOSS.c**2 / 6
    rho = S_LOSS.rho(v) / ceiling
    curvature = (q.T * slopes) @ q
    if np.linalg.cond(curvature) > 1e14:
        return np.full_like(curvature, np.nan)
    bread = scale * np.linalg.inv(curvature)
    a = bread @ ((slopes * u) @ q) / (S_LOSS.psi(v) @ v / ceiling / n)
    cross = np.outer(a, bread @ ((psi * rho) @ q))
    sandwich = bread @ ((q.T * psi**2) @ q) @ bread
    return sandwich + ((rho @ rho / n - 0.25) * np.outer(a, a) - cross - cross.T) / n
