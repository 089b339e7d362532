"""MM-estimation: a start that half the rows cannot move, then an efficient M-estimate near it."""

import numpy as np

from regkit.arrays import Floats
from regkit.stats.robust.losses import Bisquare
from regkit.stats.robust.problem import Estimate, Problem, kth_smallest
from regkit.stats.robust.reweighting import Rule, reweight, scaled
from regkit.stats.robust.search import Search

S_LOSS = Bisquare(1.54764)  # with normal errors its mean cost is half its greatest


def mm_estimate(problem: Problem, loss: Bisquare) -> Estimate:
    """Find the line of least S-scale; hold that scale, and reweight from there."""
    start, scale = Search(500, _glance, 10, _descend).best(problem)
    rule = Rule(loss.weight, lambda _, __, held: held, passes=500, tolerance=1e-8)
    return reweight(problem, rule, Estimate(start, scale))


def s_scale(problem: Problem, residuals: Floats, scale: Floats, tolerance: float) -> Floats:
    """The σ at which Σρ(e/σ) = (n - p)/2, where ρ rises to 1. ``scale`` is a first guess."""
    for _ in range(100):
        before, scale = scale, _nearer_scale(problem, residuals, scale)
        if (np.abs(scale - before) <= tolerance * scale).all():
            break
    return scale


def _nearer_scale(problem: Problem, residuals: Floats, scale: Floats) -> Floats:
    """One step of Newton's method in 1/σ², of which Σρ is a concave function."""
    closeness = S_LOSS.closeness(scaled(residuals, scale))
    cubes = np.vecdot(closeness * closeness, closeness)
    shortfall = cubes - (problem.n + problem.p) / 2
    slope = 3 * (np.vecdot(closeness, closeness) - cubes) + 1e-12
    factor = np.minimum(np.maximum(1 + shortfall / slope, 0.25), 100)
    return np.maximum(scale / np.sqrt(factor), problem.zero)


def _rough_scale(problem: Problem, residuals: Floats) -> Floats:
    middle = kth_smallest(np.abs(residuals), (problem.n + problem.p + 1) // 2)
    return np.maximum(middle / 0.6745, problem.zero)


def _glance(problem: Problem, fits: Floats) -> tuple[Floats, Floats]:
    residuals = problem.residuals(fits)
    weights = S_LOSS.weight(scaled(residuals, _rough_scale(problem, residuals)))
    fits = fits + problem.project(residuals, weights)
    residuals = problem.residuals(fits)
    return fits, s_scale(problem, residuals, _rough_scale(problem, residuals), 0.03)


def _descend(problem: Problem, fits: Floats) -> tuple[Floats, Floats]:
    rule = Rule(S_LOSS.weight, _nearer_scale, passes=500, tolerance=1e-6, stride=1.7)
    residuals = problem.residuals(fits)
    scale = s_scale(problem, residuals, _rough_scale(problem, residuals), 0.03)
    found = reweight(problem, rule, Estimate(fits, scale))
    residuals = problem.residuals(found.coordinates)
    return found.coordinates, s_scale(problem, residuals, found.scale, 1e-6)
