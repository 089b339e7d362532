"""Iteratively reweighted least squares: the one loop behind most of the robust methods."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from regkit.arrays import Floats, Mask
from regkit.stats.robust.losses import Loss, Power
from regkit.stats.robust.problem import Estimate, PerFit, Problem


@dataclass(frozen=True)
class Rule:
    """How to reweight, and when to stop."""

    weight: Callable[[Floats], Floats]  # from the residuals over the scale
    scale: Callable[[Problem, Floats, PerFit], PerFit]  # from the residuals and the last scale
    passes: int
    tolerance: float  # for a pass's move of the fitted values, as a share of the scale
    of_residuals: bool = False  # ... or, as in R's rlm, of the residuals
    stride: float = 1.0  # any multiple of a step below 2 still goes downhill


def reweight(problem: Problem, rule: Rule, start: Estimate) -> Estimate:
    """From a start, or from each of a stack, until it converges or the passes run out."""
    found, left = _until_any_converges(problem, rule, start, rule.passes)
    while left and np.count_nonzero(going := ~found.converged):
        rest, left = _until_any_converges(problem.only(going), rule, found.only(going), left)
        found = found.replacing(going, rest)
    return found


def _until_any_converges(
    problem: Problem, rule: Rule, start: Estimate, left: int
) -> tuple[Estimate, int]:
    """Measure the residuals, weigh the rows, refit, and go round again while passes are left."""
    coordinates, scale, n, zero = start.coordinates, start.scale, problem.n, problem.zero
    residuals, steps = problem.residuals(coordinates), [*start.steps] or [(coordinates, scale)]
    rounding = n * (1e-3 * zero) ** 2  # by which even a settled fit goes on moving
    while True:
        scale = np.maximum(rule.scale(problem, residuals, scale), zero)
        step = problem.project(residuals, rule.weight(scaled(residuals, scale)))
        coordinates = coordinates + rule.stride * step
        before, residuals = residuals, problem.residuals(coordinates)
        steps.append((coordinates, scale))

        yardstick = problem.sum_of_squares(before) if rule.of_residuals else n * scale * scale
        before -= residuals
        settled = problem.sum_of_squares(before) <= rule.tolerance**2 * yardstick + rounding
        converged, left = settled | (scale == zero), left - 1
        if np.count_nonzero(converged) or not left:
            return Estimate(coordinates, scale, converged, tuple(steps)), left


def scaled(residuals: Floats, scale: PerFit) -> Floats:
    """u = e/scale."""
    return (residuals.T * (1 / scale)).T


def median_scale(problem: Problem, residuals: Floats, _: PerFit) -> PerFit:
    """median|e|/0.6745, which estimates σ if the errors are normal."""
    return problem.median_size(residuals) / 0.6745


def m_estimate(problem: Problem, loss: Loss) -> Estimate:
    """Start from least squares, and measure the scale anew at each pass, as R's ``rlm`` does."""
    rule = Rule(loss.weight, median_scale, passes=200, tolerance=1e-4, of_residuals=True)
    found = reweight(problem, rule, Estimate(problem.project(problem.y)))

    # The scale and the line can overshoot each other for ever. Shorter steps end that.
    if np.count_nonzero(circling := ~found.converged):
        gentle = replace(rule, stride=1 / 4, tolerance=rule.tolerance / 4, passes=2000)
        found = _carry_on(problem, gentle, found, circling)

    # Beside a vast residual every move looks small, so that rule can stop while the scale is
    # still collapsing. Such a fit is carried on, and changed only if its scale then halves.
    squares = problem.sum_of_squares(problem.residuals(found.coordinates))
    if np.count_nonzero(doubtful := squares > problem.n * (30 * found.scale) ** 2):
        patient = replace(rule, passes=2000, of_residuals=False)
        further = _carry_on(problem, patient, found, doubtful)
        if np.count_nonzero(halved := further.scale < found.scale / 2):
            found = found.replacing(halved, further.only(halved))
    return found


def _carry_on(problem: Problem, rule: Rule, found: Estimate, fits: Mask) -> Estimate:
    return found.replacing(fits, reweight(problem.only(fits), rule, found.only(fits)))


def least_powers(problem: Problem, loss: Power) -> Estimate:
    """Minimise Σ|e|^power. The answer needs no scale; one is kept only to judge the steps by."""
    rule = Rule(loss.weight, lambda _, e, __: np.abs(e).mean(), passes=5000, tolerance=1e-9)
    found = reweight(problem, rule, Estimate(problem.project(problem.y)))
    return Estimate(found.coordinates, converged=found.converged)
