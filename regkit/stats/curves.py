"""A fit seen along one of its predictors."""

import numpy as np

from regkit import wording
from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.formula.columns import Columns
from regkit.stats.fit import require_fit
from regkit.stats.least_squares import LeastSquares, require_least_squares
from regkit.stats.sample import Sample


def sole_predictor(fit: object, caller: str) -> str:
    """The name of a fit's one numeric predictor. Stops if it has none, or has others."""
    design = require_fit(fit, caller).sample.design
    names = design.formula.predictors
    if len(names) != 1 or names != design.numeric_predictors:
        found = wording.listing([repr(name) for name in names]) or "none"
        raise RegkitError(
            f"{caller} needs a fit with exactly one predictor, a numeric one, as in 'y ~ x' or "
            f"'log(y) ~ poly(x, 2)'. This one has {found}."
        )
    return names[0]


def rows_at(sample: Sample, x: Floats, held: Columns | None = None) -> Floats:
    """Rows of the design with the numeric predictor at x, and any others at held values."""
    values = {name: np.full(len(x), value) for name, value in (held or {}).items()}
    rows = sample.design.matrix({sample.numeric_predictors[0]: x, **values}, len(x))
    rows[~np.isfinite(rows).all(axis=1)] = np.nan
    return rows


def grid(sample: Sample, reach: float = 0.0, points: int = 121) -> Floats:
    """Values across the predictor's range and a share of it beyond, as far as the model goes."""
    x = sample.values[sample.numeric_predictors[0]]
    low, high = x.min(), x.max()
    span = (high - low) or abs(high) or 1
    start, stop = low - reach * span, high + reach * span
    # Logs, roots and reciprocals end at zero; a positive quantity usually does too.
    if low > 0 >= start and np.isnan(rows_at(sample, np.array([start, 0]))).any():
        start = low / 2
    values = np.linspace(start, stop, points)
    if reach:
        defined = values[~np.isnan(rows_at(sample, values)[:, 0])]
        values = np.linspace(defined.min(initial=low), defined.max(initial=high), points)
    return values


def line_column(fit: LeastSquares, caller: str) -> Floats:
    """The x of a fit y = b₀ + b₁x, on the model's scale. Stops for any other kind of fit."""
    sole_predictor(require_least_squares(fit, caller), caller)
    sample = fit.sample
    if sample.design.width != 2 or not sample.intercept or sample.weights is not None:
        raise RegkitError(
            f"{caller} needs an unweighted straight line with an intercept, such as 'y ~ x' or "
            f"'log(y) ~ I(1/x)'. Refit {fit.formula!r} in that form."
        )
    return sample.x[:, 1]
