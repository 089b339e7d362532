"""Several fits side by side."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from regkit.errors import RegkitError
from regkit.stats.least_squares import LeastSquares, require_least_squares


def compare(fits: Mapping[str, LeastSquares]) -> pd.DataFrame:
    """A row a fit: its coefficients, n, s, R², AIC and BIC.

    AIC and BIC are left empty unless all the fits have the same rows and response.
    R's counterpart is ``broom::glance`` on each fit.

    Examples
    --------
    >>> fit = rk.lm("murder ~ single_parent", rk.load("statecrime"))
    >>> table = rk.compare({"all": fit, "states": fit.without("District of Columbia")})
    >>> table["single_parent"].round(2).to_dict()
    {'all': 0.67, 'states': 0.51}
    """
    if not isinstance(fits, Mapping) or not fits:
        raise RegkitError("compare takes a dict of named fits: rk.compare({'line': fit, ...}).")
    first, *others = (require_least_squares(fit, "compare").sample for fit in fits.values())
    measures = ["n", "sigma", "r_squared", "adj_r_squared", "aic", "bic"]
    names = pd.Index(list(fits))
    summaries = pd.DataFrame([fit.summary for fit in fits.values()], names)[measures]
    if not all(first.labels.equals(s.labels) and np.array_equal(first.y, s.y) for s in others):
        summaries[["aic", "bic"]] = np.nan
    coefficients = pd.DataFrame([fit.coef.to_dict() for fit in fits.values()], names)
    coefficients = coefficients.rename(columns={name: f"{name}_coef" for name in measures})
    return pd.concat([coefficients, summaries], axis=1)
