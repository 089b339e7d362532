"""Least trimmed squares and least median of squares: fit the better half, and ignore the rest."""

import numpy as np

from regkit.arrays import Floats, Mask
from regkit.numerics.batched import weighted_fits
from regkit.numerics.subset_search import in_blocks, kth_smallest, search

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


def least_trimmed_squares(q: Floats, y: Floats) -> Floats:
    return search(q, y, _STARTS, _tightest_run, 50, _concentrate)[0]


def least_median_of_squares(q: Floats, y: Floats) -> Floats:
    return search(q, y, _STARTS, _narrowest_strip, 10, _jiggle)[0]


def _has_intercept(q: Floats) -> bool:
    return bool((q[:, 0] == q[0, 0]).all())


def _raised(q: Floats, fits: Floats, heights: Floats) -> Floats:
    """The same slopes, with the intercept moved. Q's first column is constant."""
    fits = fits.copy()
    fits[:, 0] += heights / q[0, 0]
    return fits


def _tightest_run(q: Floats, y: Floats, fits: Floats) -> tuple[Floats, Floats]:
    """Move each line to the mean of the run of sorted residuals that varies least."""
    residuals, kept = y - fits @ q.T, trimmed_count(len(y), q.shape[1])
    if _has_intercept(q):
        residuals.sort()
        # Every run reaches the middle. Summed outward from there, a wild value spoils no other.
        last = len(y) - kept
        centred = residuals - residuals[:, [last]]
        sums, squares = (_run_totals(values, last, kept) for values in (centred, centred**2))
        best = (squares - sums**2 / kept).argmin(axis=1)
        heights = residuals[:, last] + sums[np.arange(len(fits)), best] / kept
        fits, residuals = _raised(q, fits, heights), residuals - heights[:, None]
    return fits, np.sqrt(trimmed_squares(residuals, q.shape[1]) / kept)


def _run_totals(values: Floats, last: int, length: int) -> Floats:
    """The total of each run of this length, which may start anywhere up to ``last``."""
    totals = values[:, last:].cumsum(axis=1)[:, length - last - 1 :]
    totals[:, :last] += values[:, :last][:, ::-1].cumsum(axis=1)[:, ::-1]
    return totals


def _concentrate(q: Floats, y: Floats, fits: Floats) -> tuple[Floats, Floats]:
    """Refit to the nearer half until it stays the same half. No such step can do harm."""
    for _ in range(2):
        before: Mask = np.zeros((len(fits), len(y)), dtype=bool)
        for _ in range(100):
            e = y - fits @ q.T
            edge = kth_smallest(np.abs(e), trimmed_count(*q.shape))[:, None]
            nearer = np.abs(e) <= edge * (1 + 1e-12)
            if (before != nearer).sum() <= len(y) // 20_000:
                break
            before, fits = nearer, fits + weighted_fits(q, e, 1.0 * nearer)[0]
        fits, values = _tightest_run(q, y, fits)
    return fits, values


def _narrowest_strip(q: Floats, y: Floats, fits: Floats) -> tuple[Floats, Floats]:
    """Move each line to the middle of the narrowest strip that holds half of the rows."""
    residuals, kept = y - fits @ q.T, median_count(len(y))
    if not _has_intercept(q):
        return fits, np.sqrt(median_square(residuals))
    residuals.sort()
    widths = residuals[:, kept - 1 :] - residuals[:, : len(y) - kept + 1]
    best = np.arange(len(fits)), widths.argmin(axis=1)
    return _raised(q, fits, residuals[best] + widths[best] / 2), widths[best] / 2


def _jiggle(q: Floats, y: Floats, fits: Floats) -> tuple[Floats, Floats]:
    """A median has no useful slope to follow, so try random moves, ever smaller."""
    rng, each = np.random.default_rng(0), np.arange(len(fits))
    fits, values = _narrowest_strip(q, y, fits)
    whole = np.sqrt(len(y) / np.vecdot(q.T, q.T).sum())  # moves ŷ by about 1
    for reach in whole * np.geomspace(0.5, 0.002, 20):
        moves = rng.normal(size=(len(fits), min(8 * q.shape[1], 64), q.shape[1]))
        moves[:, 0] = 0
        tried = fits[:, None] + reach * values[:, None, None] * moves
        tried, found = in_blocks(_narrowest_strip, q, y, tried.reshape(-1, q.shape[1]))
        best = found.reshape(len(fits), -1).argmin(axis=1) + each * moves.shape[1]
        fits, values = tried[best], found[best]
    return fits, values
