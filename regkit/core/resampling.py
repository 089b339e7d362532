"""The bootstrap and cross-validation (chapters 02 and 12)."""

import numpy as np

from regkit.arrays import Floats, Ints


def resample_counts(n: int, resamples: int, rng: np.random.Generator) -> Ints:
    """Draw n of n rows with replacement, and count each row's draws: a row for each resample."""
    picks = rng.integers(n, size=(resamples, n))
    picks += n * np.arange(resamples)[:, None]  # so that one tally serves all the resamples
    return np.bincount(picks.ravel(), minlength=picks.size).reshape(resamples, n)


def percentile_interval(draws: Floats, level: float = 0.95) -> Floats:
    """The limits that leave (1 - level)/2 of the draws on each side."""
    return np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], axis=0)


def shuffles(n: int, repeats: int, rng: np.random.Generator) -> Ints:
    """The rows 0 to n - 1 in a random order, once for each repeat."""
    return rng.permuted(np.tile(np.arange(n), (repeats, 1)), axis=1)


def fold_bounds(n: int, folds: int, repeats: int = 1) -> Ints:
    """Where to cut the shuffled rows, at j·n/k, so that the folds' sizes differ by one at most."""
    return np.arange(folds * repeats + 1) * n // folds


def rmse(sum_of_squares: Floats, count: Floats | float) -> Floats:
    """The root mean squared error of m predictions: √(Σ(y - ŷ)²/m)."""
    return np.sqrt(sum_of_squares / count)


def permutation_p_value(as_extreme: int, shuffles: int) -> float:
    """(k + 1)/(m + 1), if k of m shuffles are as extreme as the data. The data count as one."""
    return (as_extreme + 1) / (shuffles + 1)
