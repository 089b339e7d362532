"""Least absolute deviations, which is a linear programme, by an interior-point method.

Write each residual as e = above - below, both positive, and let d in (-1, 1) be its pull. The fit
is best when the pulls balance, Q′d = 0, and above·(1 - d) = below·(1 + d) = 0: every row off the
line pulls with full force. Newton's method shrinks those products together, and each of its steps
is a weighted least-squares fit.
"""

import numpy as np

from regkit.arrays import Floats
from regkit.numerics.batched import weighted_fits


def least_absolute_deviations(q: Floats, y: Floats, zero: float) -> tuple[Floats, bool]:
    """The coefficients that make Σ|e| least, and whether they were reached."""
    fit = weighted_fits(q, y, np.ones((1, len(y))))[0][0]
    residuals = y - q @ fit
    sides = np.array([[1.0], [-1.0]])
    parts = np.maximum(sides * residuals, 0) + np.abs(residuals).mean()  # above, below
    slack = np.ones_like(parts)  # 1 - d, 1 + d
    stride = 0.5
    for _ in range(300):
        gap = np.vdot(parts, slack) / parts.size  # Σ|e| is within 2n·gap of its least value
        # If the pulls balance with no row on the line, nearby lines tie: steps would only drift.
        if gap <= 1e-3 * zero or slack.min(axis=0).max() < 1e-9:
            break
        aim = gap * max((1 - stride) ** 2, 0.02) / slack
        weights = 1 / (parts / slack).sum(axis=0)
        target = residuals - aim[0] + aim[1]
        step = weighted_fits(q, target, weights[None])[0][0]
        slack_step = -sides * (weights * (target - q @ step))
        parts_step = aim - parts - parts / slack * slack_step
        primal, dual = _room(parts, parts_step), _room(slack, slack_step)
        fit, stride = fit + primal * step, min(primal, dual)
        parts += primal * parts_step
        slack += dual * slack_step
        residuals = y - q @ fit
    return fit, gap <= max(1e-8 * np.abs(residuals).mean(), zero)


def _room(values: Floats, step: Floats) -> float:
    """How much of a step leaves every value positive."""
    return 0.995 / max(-float((step / values).min()), 0.995)
