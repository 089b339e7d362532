"""Iteratively reweighted least squares: the one loop behind most of the robust methods."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from regkit.arrays import Floats
from regkit.stats.robust.losses import Loss, Power
from regkit.stats.robust.problem import Estimate, Problem


@dataclass(frozen=True)
class Rule:
    """How to reweight, and when to stop."""

    weight: Callable[[Floats], Floats]  # from the residuals over the scale
    scale: Callable[[Problem, Floats, Floats], Floats]  # from the residuals and the last scale
    passes: int
    tolerance: float  # for a pass's move of the fitted values, as a share of the scale
    of_residuals: bool = False  # ... or, as in R's rlm, of the residuals
    stride: float = 1.0  # any multiple of a step below 2 still goes downhill


def reweight(problem: Problem, rule: Rule, start: Floats, scale: Floats | None = None) -> Estimate:
    """From each start: measure the residuals, weigh the rows, refit, and go round again."""
    fits = len(start)
    coordinates, residuals = start, problem.residuals(start)
    scale = np.full(fits, np.nan) if scale is None else scale
    found = Estimate(start.copy(), scale.copy(), np.zeros(fits, dtype=bool))
    steps, unfinished = [(start, scale)], np.arange(fits)
    rounding = (1e-3 * problem.zero) ** 2  # by which even a settled fit goes on moving
    for passes in range(1, rule.passes + 1):
        scale = np.maximum(rule.scale(problem, residuals, scale), problem.zero)
        step = problem.project(residuals, rule.weight(residuals * (1 / scale)[:, None]))
        coordinates = coordinates + rule.stride * step
        before, residuals = residuals, problem.residuals(coordinates)
        steps.append((coordinates, scale))

        yardstick = problem.mean_square(before) if rule.of_residuals else scale * scale
        before -= residuals
        settled = problem.mean_square(before) <= rule.tolerance**2 * yardstick + rounding
        exact = scale == problem.zero
        done = settled | exact | (passes == rule.passes)
        if done.any():
            found.coordinates[unfinished], found.scale[unfinished] = coordinates, scale
            found.converged[unfinished] = settled | exact
            if done.all():
                break
            going = ~done
            problem, unfinished, scale = problem.only(going), unfinished[going], scale[going]
            coordinates, residuals = coordinates[going], residuals[going]
    return replace(found, steps=tuple(steps)) if fits == 1 else found


def median_scale(problem: Problem, residuals: Floats, _: Floats | None = None) -> Floats:
    """median|e|/0.6745, which estimates σ if the errors are normal."""
    return problem.median(np.abs(residuals)) / 0.6745


def m_estimate(problem: Problem, loss: Loss) -> Estimate:
    """Start from least squares, and measure the scale anew at each pass, as R's ``rlm`` does."""
    rule = Rule(loss.weight, median_scale, passes=200, tolerance=1e-4, of_residuals=True)
    found = reweight(problem, rule, problem.project(problem.y))

    # Beside a vast residual every move looks small, so that rule can stop while the scale is
    # still collapsing. Such a fit is carried on, and changed only if its scale then halves.
    doubtful = problem.mean_square(problem.residuals(found.coordinates)) > (30 * found.scale) ** 2
    if not doubtful.any():
        return found
    patient = replace(rule, passes=2000, of_residuals=False)
    further = reweight(problem.only(doubtful), patient, found.coordinates[doubtful])
    halved = further.scale < found.scale[doubtful] / 2
    changed = np.flatnonzero(doubtful)[halved]
    found.coordinates[changed] = further.coordinates[halved]
    found.scale[changed], found.converged[changed] = (
        further.scale[halved],
        further.converged[halved],
    )
    return replace(found, steps=found.steps + further.steps[1:]) if halved.all() else found


def least_powers(problem: Problem, loss: Power) -> Estimate:
    """Minimise Σ|e|^power. The answer needs no scale; one is kept only to judge the steps by."""
    rule = Rule(loss.weight, lambda _, e, __: np.abs(e).mean(axis=1), passes=5000, tolerance=1e-9)
    found = reweight(problem, rule, problem.project(problem.y))
    return Estimate.direct(found.coordinates, converged=found.converged[0])
