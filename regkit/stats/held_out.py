"""What a model predicts for rows that it was not fitted to."""

import numpy as np

from regkit.arrays import Floats, Ints
from regkit.numerics.qr import spanning_rows
from regkit.stats.fit import Fit
from regkit.stats.least_squares import LeastSquares
from regkit.stats.robust import Robust
from regkit.stats.splits import Splits


def needs_refitting(fit: Fit, splits: Splits) -> bool:
    """Least squares knows from its leverages what leaving out one row would do."""
    return not (isinstance(fit, LeastSquares) and len(splits.rows) == len(splits))


def affordable_splits(fit: Fit) -> int:
    """About how many times a fit can be remade while someone waits for a picture."""
    if not isinstance(fit, Robust):
        return max(4_000_000 // fit.n, 20)
    return max(200_000 // fit.n, 10) if fit.method.stacks else 20


def held_out_predictions(fit: Fit, splits: Splits) -> Floats:
    """A prediction for each of ``splits.rows``, or NaN where the other rows cannot make one."""
    sample = fit.sample
    if isinstance(fit, LeastSquares) and not needs_refitting(fit, splits):
        return sample.y[splits.rows] - fit.influence.deleted[splits.rows]
    counts = training_counts(fit.n, splits)
    estimates = fit.estimates_for(counts)
    predictions = estimates @ sample.x.T
    if (short := np.isnan(estimates[:, 0])).any():
        predictions[short] = _predict_what_can_be(fit, counts[short])
    return predictions.take(_cells(fit.n, splits))


def training_counts(n: int, splits: Splits) -> Floats:
    """A row a split: 0 for the rows that it holds out, and 1 for the others."""
    counts = np.ones((len(splits), n))
    counts.ravel()[_cells(n, splits)] = 0
    return counts


def _cells(n: int, splits: Splits) -> Ints:
    return splits.rows + np.repeat(n * np.arange(len(splits)), splits.sizes)


def _predict_what_can_be(fit: Fit, counts: Floats) -> Floats:
    """For splits whose training rows lack a level, or leave a coefficient open in another way.

    One held-out row is lent for each open coefficient. The fit passes through those rows, which
    so tell it nothing about the others. Rows whose prediction would rest on them get none.
    """
    qr, blind = fit.sample.qr, np.zeros(counts.shape, dtype=bool)
    for training, unseen in zip(counts, blind, strict=True):
        strengths, directions = np.linalg.eigh(qr.times_weights(qr.q.T * training) @ qr.q)
        if (open_ended := strengths < 1e-9).any():
            beyond = qr.q @ directions[:, open_ended]
            unseen[:] = np.linalg.norm(beyond, axis=1) > 1e-4 * np.abs(beyond).max()
            training[spanning_rows(beyond)] = 1
    return np.where(blind, np.nan, fit.estimates_for(counts) @ fit.sample.x.T)
