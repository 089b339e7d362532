"""What a model predicts for rows that it was not fitted to."""

import numpy as np

from regkit.arrays import Floats
from regkit.stats.fit import Fit
from regkit.stats.kernel import spanning_rows
from regkit.stats.least_squares import LeastSquares
from regkit.stats.splits import Splits


def needs_refitting(fit: Fit, splits: Splits) -> bool:
    """Least squares knows from its leverages what leaving out one row would do."""
    return not (isinstance(fit, LeastSquares) and len(splits.rows) == len(splits))


def held_out_predictions(fit: Fit, splits: Splits) -> Floats:
    """A prediction for each of ``splits.rows``, or NaN where the other rows cannot make one."""
    sample = fit.sample
    if isinstance(fit, LeastSquares) and not needs_refitting(fit, splits):
        return sample.y[splits.rows] - fit.influence.deleted[splits.rows]
    cells = splits.rows + np.repeat(fit.n * np.arange(len(splits)), splits.sizes)
    counts = np.ones((len(splits), fit.n))
    counts.ravel()[cells] = 0
    estimates = fit.estimates_for(counts)
    predictions = estimates @ sample.x.T
    if (short := np.isnan(estimates[:, 0])).any():
        predictions[short] = _predict_what_can_be(fit, counts[short])
    return predictions.take(cells)


def _predict_what_can_be(fit: Fit, counts: Floats) -> Floats:
    """For splits whose training rows lack a level, or leave a coefficient open in another way.

    One held-out row is lent for each open coefficient. The fit passes through those rows, which
    so tell it nothing about the others. Rows whose prediction would rest on them get none.
    """
    basis, blind = fit.sample.basis, np.zeros(counts.shape, dtype=bool)
    for training, unseen in zip(counts, blind, strict=True):
        strengths, directions = np.linalg.eigh(basis.weigh(basis.q.T * training) @ basis.q)
        if (open_ended := strengths < 1e-9).any():
            beyond = basis.q @ directions[:, open_ended]
            unseen[:] = np.linalg.norm(beyond, axis=1) > 1e-4 * np.abs(beyond).max()
            training[spanning_rows(beyond)] = 1
    return np.where(blind, np.nan, fit.estimates_for(counts) @ fit.sample.x.T)
