"""Lines that a few wild rows cannot carry away (chapter 11).

The iterated methods work on a stack of fits, one to a row, so that many folds or many starts take
one loop. ``zero`` is a scale so small that it could be only rounding.
"""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from regkit.arrays import Floats, Mask
from regkit.core.least_squares import sum_of_squares
from regkit.core.losses import S_LOSS, Loss
from regkit.numerics.batched import fitted_values, weighted_fits
from regkit.numerics.subset_search import kth_smallest, search


class Iterated(NamedTuple):
    """Where the iterations ended. Each array has a row for each fit."""

    b: Floats
    scale: Floats
    converged: Mask
    history: list[tuple[Floats, Floats]]  # of a lone fit: each pass's b, and the scale behind it


def robust_scale(e: Floats) -> Floats:
    """median|e|/0.6745, which estimates σ if the errors are normal."""
    return np.median(np.abs(e), axis=-1, overwrite_input=True) / 0.6745


def reweight(
    x: Floats,
    y: Floats,
    start: Iterated,
    weight: Callable[[Floats], Floats],
    scale_of: Callable[[Floats, Floats], Floats],
    *,
    zero: float,
    passes: int,
    tolerance: float,
    stride: float = 1,
    as_in_r: bool = False,
) -> Iterated:
    """Iteratively reweighted least squares, for the fits that have not yet converged.

    Each pass measures the residuals' scale, gives each row the weight w(e/scale), and refits. A
    fit has converged when ŷ moves by a ``tolerance`` of the scale or, ``as_in_r``, of e.
    """
    b, scale, converged, history = deepcopy(start)
    going, n = np.flatnonzero(~converged), y.shape[-1]
    for _ in range(passes):
        if not len(going):
            break
        own_x, own_y = (x, y) if y.ndim == 1 else (x[going], y[going])
        e = own_y - fitted_values(own_x, b[going])
        scale[going] = now = np.maximum(scale_of(e, scale[going]), zero)
        step = stride * weighted_fits(own_x, e, weight(e / now[:, None]))[0]
        b[going] += step
        history += [(b[0].copy(), scale[0])] if len(b) == 1 else []

        size = sum_of_squares(e) if as_in_r else n * now**2
        allowed = tolerance**2 * size + n * (zero / 1000) ** 2
        converged[going] = (sum_of_squares(fitted_values(own_x, step)) <= allowed) | (now == zero)
        going = going[~converged[going]]
    return Iterated(b, scale, converged, history)


def starting_from(b: Floats, scale: Floats | float = np.nan) -> Iterated:
    """Fits that have had no pass yet."""
    scales = np.full(len(b), scale)
    return Iterated(b, scales, np.zeros(len(b), dtype=bool), [(b[0], scales[0])])


def _unweighted(x: Floats, y: Floats) -> Iterated:
    return starting_from(weighted_fits(x, y, np.ones_like(np.atleast_2d(y)))[0])


def m_estimate(x: Floats, y: Floats, loss: Loss, zero: float = 1e-100) -> Iterated:
    """Make Σρ(e/scale) least: start from least squares, and reweight. As R's ``rlm``."""
    go_on = partial(
        reweight, x, y, weight=loss.weight, scale_of=lambda e, _: robust_scale(e), zero=zero
    )
    found = go_on(_unweighted(x, y), passes=200, tolerance=1e-4, as_in_r=True)
    # The scale and the line can overshoot each other for ever. Shorter steps end that.
    found = go_on(found, passes=2000, tolerance=1e-4 / 4, stride=1 / 4, as_in_r=True)

    # Beside a vast residual every move looks small, so R's rule can stop while the scale is
    # still collapsing. Such a fit is carried on, and changed only if its scale then halves.
    vast = sum_of_squares(y - fitted_values(x, found.b)) > y.shape[-1] * (30 * found.scale) ** 2
    further = go_on(found._replace(converged=~vast), passes=2000, tolerance=1e-4)
    halved = further.scale < found.scale / 2
    for mine, better in zip(found[:3], further[:3], strict=True):
        mine[halved] = better[halved]
    return further if halved.all() else found


def least_powers(x: Floats, y: Floats, loss: Loss, zero: float = 1e-100) -> Iterated:
    """Make Σ|e|^power least. The answer needs no scale; one is kept only to judge the steps."""

    def mean_size(e: Floats, _: Floats) -> Floats:
        return np.abs(e).mean(axis=-1)

    start = _unweighted(x, y)
    return reweight(x, y, start, loss.weight, mean_size, zero=zero, passes=5000, tolerance=1e-9)


def s_scale(e: Floats, n_coef: int, zero: float, start: Floats, tolerance: float) -> Floats:
    """The σ at which Σρ(e/σ) = (n - p)/2, where ρ rises to 1. Newton's method finds 1/σ²."""
    scale = start
    for _ in range(100):
        closeness = S_LOSS.closeness(e / scale[:, None])  # ρ is 1 - closeness³
        cubes = np.vecdot(closeness * closeness, closeness)
        shortfall = cubes - (e.shape[-1] + n_coef) / 2
        slope = 3 * (sum_of_squares(closeness) - cubes) + 1e-12
        before = scale
        scale = np.maximum(scale / np.sqrt(np.clip(1 + shortfall / slope, 0.25, 100)), zero)
        if (np.abs(scale - before) <= tolerance * scale).all():
            break
    return scale


def s_estimate(x: Floats, y: Floats, zero: float = 1e-100) -> tuple[Floats, float]:
    """The b whose S-scale is least, and that scale. Half of the rows cannot move it."""
    p = x.shape[1]

    def rough_scale(e: Floats) -> Floats:
        return np.maximum(kth_smallest(np.abs(e), (e.shape[-1] + p + 1) // 2) / 0.6745, zero)

    def one_step(x: Floats, y: Floats, b: Floats) -> tuple[Floats, Floats]:
        e = y - b @ x.T
        b = b + weighted_fits(x, e, S_LOSS.weight(e / rough_scale(e)[:, None]))[0]
        e = y - b @ x.T
        return b, s_scale(e, p, zero, rough_scale(e), 0.03)

    def nearer_scale(e: Floats, scale: Floats) -> Floats:
        return s_scale(e, p, zero, scale, np.inf)

    def converge(x: Floats, y: Floats, b: Floats) -> tuple[Floats, Floats]:
        e, limits = y - b @ x.T, {"zero": zero, "tolerance": 1e-6, "stride": 1.7}
        start = starting_from(b, s_scale(e, p, zero, rough_scale(e), 0.03))
        found = reweight(
            x, y, start, S_LOSS.weight, nearer_scale, passes=500, as_in_r=False, **limits
        )
        return found.b, s_scale(y - found.b @ x.T, p, zero, found.scale, 1e-6)

    return search(x, y, 500, one_step, 10, converge)


def mm_estimate(x: Floats, y: Floats, loss: Loss, zero: float = 1e-100) -> Iterated:
    """Start from the S-estimate, hold its scale, and make Σρ(e/scale) least. As R's ``lmrob``."""
    b, scale = s_estimate(x, y, zero)
    start = starting_from(b[None], scale)
    return reweight(
        x, y, start, loss.weight, lambda _, held: held, zero=zero, passes=500, tolerance=1e-8
    )


def m_variance(e: Floats, scale: float, loss: Loss, n_coef: int) -> float:
    """What stands for s² in an M-estimate's standard errors: (κ·scale/mean ψ′)²·Σψ²/(n - p).

    κ is Huber's correction for small samples.
    """
    n, psi, slopes = len(e), loss.psi(e / scale), loss.psi_slope(e / scale)
    mean_slope = slopes.mean() if slopes.mean() > 0 else np.nan
    kappa = 1 + n_coef * slopes.var(ddof=1) / (n * mean_slope**2)
    return float((scale * kappa / mean_slope) ** 2 * (psi @ psi) / (n - n_coef))


def mm_covariance(x: Floats, e: Floats, start_e: Floats, scale: float, loss: Loss) -> Floats:
    """A⁻¹(X′ψ²X)A⁻¹ for A = X′ψ′X/scale, with terms for the scale's having been estimated."""
    n, u, v, ceiling = len(e), e / scale, start_e / scale, S_LOSS.c**2 / 6
    psi, slopes, rho = loss.psi(u), loss.psi_slope(u), S_LOSS.rho(v) / ceiling
    curvature = (x.T * slopes) @ x
    if np.linalg.cond(curvature) > 1e14:
        return np.full_like(curvature, np.nan)
    bread = scale * np.linalg.inv(curvature)
    a = bread @ ((slopes * u) @ x) / (S_LOSS.psi(v) @ v / ceiling / n)
    cross = np.outer(a, bread @ ((psi * rho) @ x))
    sandwich = bread @ ((x.T * psi**2) @ x) @ bread
    return sandwich + ((rho @ rho / n - 0.25) * np.outer(a, a) - cross - cross.T) / n


def thirds(x: Floats, outer: int) -> tuple[Mask, Mask, Mask]:
    """The ``outer`` smallest x, the middle ones, and the largest. Ties join an outer group."""
    ordered = np.sort(x)
    left, right = x <= ordered[outer - 1], x >= ordered[-outer]
    return left, ~left & ~right, right


def tukey_line(x: Floats, y: Floats, groups: tuple[Mask, ...], passes: int = 1) -> Floats:
    """b₁ = (rise in median y)/(rise in median x) from left to right; b₀ = median(y - b₁x).

    Each further pass adds the slope that is left in the residuals.
    """
    left, _, right = groups
    slope, run = 0.0, np.median(x[right]) - np.median(x[left])
    for _ in range(passes):
        e = y - slope * x
        slope += (np.median(e[right]) - np.median(e[left])) / run
    return np.array([np.median(y - slope * x), slope])


def group_centres(x: Floats, y: Floats, groups: tuple[Mask, ...], centre: Any) -> Floats:
    """The x and the y of each group's centre, which is its mean or its median."""
    return np.array([[centre(x[rows]), centre(y[rows])] for rows in groups if rows.any()]).T


def three_point_line(x: Floats, y: Floats, groups: tuple[Mask, ...], centre: Any) -> Floats:
    """b₁ from the outer groups' centres; b₀ = the mean of y - b₁x over all the groups' centres."""
    across, up = group_centres(x, y, groups, centre)
    slope = (up[-1] - up[0]) / (across[-1] - across[0])
    return np.array([np.mean(up - slope * across), slope])
