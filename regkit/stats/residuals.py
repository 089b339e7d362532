"""The residuals that a fit is judged by, and what to set them against."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from regkit.arrays import Floats
from regkit.errors import RegkitError, suggest
from regkit.formula.columns import column
from regkit.stats.fit import Fit, require_fit
from regkit.stats.least_squares import LeastSquares, require_least_squares
from regkit.stats.sample import Sample


def root_weights(sample: Sample) -> Floats | float:
    """√w, which gives every row's error the same variance."""
    return 1.0 if sample.weights is None else np.sqrt(sample.weights)


def fitted_values(fit: Fit) -> Floats:
    """ŷ in the sample's rows. Rows with the same predictors get exactly the same value."""
    return fit.mean_at(fit.sample.x)


def residuals_of(fit: Fit, caller: str) -> Floats:
    """√w·e in the sample's rows. Stops if there are none to examine."""
    residuals = require_fit(fit, caller).residual_values
    if not residuals.any():
        reason = fit.caveat or "The fit is exact."
        raise RegkitError(f"{caller} needs residuals that are not all zero. {reason}")
    return residuals * root_weights(fit.sample)


def testable_residuals(fit: LeastSquares, caller: str) -> Floats:
    """√w·e/s. With a single degree of freedom their pattern would be fixed by x alone."""
    residuals = residuals_of(require_least_squares(fit, caller), caller)
    if fit.df_resid < 2:
        raise RegkitError(
            f"{caller} needs at least two more rows than coefficients, but the fit has "
            f"{fit.n} rows and {fit.n - 1} coefficients. Use more rows or fewer terms."
        )
    return residuals / fit.sigma


def table_column(sample: Sample, name: Hashable) -> "pd.Series[Any]":
    """Any column of the table, whether or not the model uses it, in the sample's rows."""
    if not isinstance(name, str):
        raise RegkitError(f"Give a column's name, in quotes, not a {type(name).__name__}.")
    if name not in sample.table.columns:
        raise RegkitError(
            f"The fit's table has no column {name!r}. {suggest(name, sample.table.columns)}"
        )
    return column(sample.table, name)[sample.used]
