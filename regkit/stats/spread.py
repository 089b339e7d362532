"""Weights estimated from a fit's own residuals."""

import numpy as np
import pandas as pd

from regkit import wording
from regkit.errors import RegkitError
from regkit.stats.kernel import AliasedError, least_squares
from regkit.stats.least_squares import LeastSquares, require_least_squares


def estimate_weights(fit: LeastSquares, new: object = None) -> "pd.Series[float]":
    """Weights 1/f², where f is a straight line fitted to |e| against the fitted values.

    In R: ``1 / fitted(lm(abs(resid(fit)) ~ fitted(fit)))^2``, which does not check that f is
    positive. There is a weight for each row of the fit's table, or of ``new``, so that the result
    can be passed as ``weights=`` to :func:`lm` or to ``predict``.

    Examples
    --------
    >>> trees = rk.load("trees")
    >>> weights = rk.estimate_weights(rk.lm("volume ~ diameter", trees))
    >>> rk.lm("volume ~ diameter", trees, weights=weights).coef.round(2).tolist()
    [-30.42, 4.56]
    """
    sample = require_least_squares(fit, "estimate_weights").sample
    if fit.caveat:
        raise RegkitError(f"estimate_weights needs residuals that vary. {fit.caveat}")
    fitted = sample.y - fit.residual_values
    try:
        line = least_squares(np.column_stack([np.ones(fit.n), fitted]), np.abs(fit.residual_values))
    except AliasedError:
        raise RegkitError(
            "estimate_weights needs fitted values that vary, to relate the spread to. "
            "Add a predictor."
        ) from None
    means = fit.predict(new)["fit"]
    spread = line.mean_at(np.column_stack([np.ones(len(means)), means]))
    if (impossible := spread <= 1e-12 * line.level).any():
        raise RegkitError(
            f"The fitted spread is {wording.number(spread[impossible][0], 3)} in "
            f"{wording.first_row(means.index[impossible])}, but a spread must be positive, and "
            "squaring would only hide the sign. A straight line does not describe this spread: "
            "try weights that are a power of a predictor, or transform the response."
        )
    if new is not None:
        return pd.Series(spread**-2.0, means.index, name="weight")
    weights = np.full(len(sample.table), np.nan)
    weights[sample.complete] = spread**-2.0
    return pd.Series(weights, sample.table.index.view(), name="weight")
