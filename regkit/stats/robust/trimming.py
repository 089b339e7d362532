"""Least trimmed squares and least median of squares: fit the better half, and ignore the rest."""

import numpy as np

from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.stats.robust.problem import Estimate, Problem, kth_smallest
from regkit.stats.robust.reweighting import Rule, reweight
from regkit.stats.robust.search import Search, in_blocks

_STARTS = 5000


def trimmed_count(n: int, p: int) -> int:
    return n // 2 + (p + 1) // 2


def median_count(n: int) -> int:
    return (n + 1) // 2


def trimmed_squares(residuals: Floats, p: int) -> Floats:
    """The sum of the smaller half of the squared residuals."""
    kept = trimmed_count(residuals.shape[-1], p)
    return np.partition(residuals**2, kept - 1)[..., :kept].sum(axis=-1)


def median_square(residuals: Floats) -> Floats:
    return kth_smallest(residuals**2, median_count(residuals.shape[-1]))


def least_trimmed_squares(problem: Problem) -> Estimate:
    _require_spare_rows(problem, trimmed_count(problem.n, problem.p))
    return Estimate(Search(_STARTS, _tightest_run, 50, _concentrate).best(problem)[0])


def least_median_of_squares(problem: Problem) -> Estimate:
    _require_spare_rows(problem, median_count(problem.n))
    return Estimate(Search(_STARTS, _narrowest_strip, 10, _jiggle).best(problem)[0])


def _require_spare_rows(problem: Problem, kept: int) -> None:
    if kept <= problem.p:
        raise RegkitError(
            f"This method judges a fit by its best {kept} rows of {problem.n}, and {problem.p} "
            "coefficients can pass through any so few. It needs more rows, or fewer terms."
        )


def _raised(problem: Problem, fits: Floats, heights: Floats) -> Floats:
    """The same slopes, with the intercept moved. Q's first column is constant."""
    fits = fits.copy()
    fits[:, 0] += heights / problem.q[0, 0]
    return fits


def _tightest_run(problem: Problem, fits: Floats) -> tuple[Floats, Floats]:
    """Move each line to the mean of the run of sorted residuals that varies least."""
    residuals, kept = problem.residuals(fits), trimmed_count(problem.n, problem.p)
    if problem.intercept:
        residuals.sort()
        # Every run reaches the middle. Summed outward from there, a wild value spoils no other.
        last = problem.n - kept
        centred = residuals - residuals[:, [last]]
        sums, squares = (_run_totals(values, last, kept) for values in (centred, centred**2))
        best = (squares - sums**2 / kept).argmin(axis=1)
        heights = residuals[:, last] + sums[np.arange(len(fits)), best] / kept
        fits, residuals = _raised(problem, fits, heights), residuals - heights[:, None]
    return fits, np.sqrt(trimmed_squares(residuals, problem.p) / kept)


def _run_totals(values: Floats, last: int, length: int) -> Floats:
    """The total of each run of this length, which may start anywhere up to ``last``."""
    totals = values[:, last:].cumsum(axis=1)[:, length - last - 1 :]
    totals[:, :last] += values[:, :last][:, ::-1].cumsum(axis=1)[:, ::-1]
    return totals


def _concentrate(problem: Problem, fits: Floats) -> tuple[Floats, Floats]:
    """Refit to the nearer half until it stays the same half. No such step can do harm."""
    kept = trimmed_count(problem.n, problem.p)
    rule = Rule(
        weight=lambda u: 1.0 * (np.abs(u) <= 1 + 1e-12),
        scale=lambda _, residuals, __: kth_smallest(np.abs(residuals), kept),
        passes=100,
        tolerance=1e-4,
    )
    for _ in range(2):
        fits, values = _tightest_run(problem, reweight(problem, rule, Estimate(fits)).coordinates)
    return fits, values


def _narrowest_strip(problem: Problem, fits: Floats) -> tuple[Floats, Floats]:
    """Move each line to the middle of the narrowest strip that holds half of the rows."""
    residuals, kept = problem.residuals(fits), median_count(problem.n)
    if not problem.intercept:
        return fits, np.sqrt(median_square(residuals))
    residuals.sort()
    widths = residuals[:, kept - 1 :] - residuals[:, : problem.n - kept + 1]
    best = np.arange(len(fits)), widths.argmin(axis=1)
    return _raised(problem, fits, residuals[best] + widths[best] / 2), widths[best] / 2


def _jiggle(problem: Problem, fits: Floats) -> tuple[Floats, Floats]:
    """A median has no useful slope to follow, so try random moves, ever smaller."""
    rng, each = np.random.default_rng(0), np.arange(len(fits))
    fits, values = _narrowest_strip(problem, fits)
    whole = np.sqrt(problem.n / np.vecdot(problem.q.T, problem.q.T).sum())  # moves ŷ by about 1
    for reach in whole * np.geomspace(0.5, 0.002, 20):
        moves = rng.normal(size=(len(fits), min(8 * problem.p, 64), problem.p))
        moves[:, 0] = 0
        tried = fits[:, None] + reach * values[:, None, None] * moves
        tried, found = in_blocks(_narrowest_strip, problem, tried.reshape(-1, problem.p))
        best = found.reshape(len(fits), -1).argmin(axis=1) + each * moves.shape[1]
        fits, values = tried[best], found[best]
    return fits, values
