"""What only a straight line has: a pair of columns, their correlation, and rival lines."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from regkit.arrays import Floats
from regkit.errors import RegkitError
from regkit.stats.curves import sole_predictor
from regkit.stats.inference import float_table
from regkit.stats.least_squares import LeastSquares, require_least_squares

_FEWEST_FOR_NORMAL = 50  # rows at which R turns from Kendall's exact test to the normal one


def line_column(fit: LeastSquares, caller: str) -> Floats:
    """The x of a fit y = b₀ + b₁x, on the model's scale. Stops for any other kind of fit."""
    sole_predictor(require_least_squares(fit, caller), caller)
    sample = fit.sample
    if sample.design.width != 2 or not sample.design.intercept or sample.weights is not None:
        raise RegkitError(
            f"{caller} needs an unweighted straight line with an intercept, such as 'y ~ x' or "
            f"'log(y) ~ I(1/x)'. Refit {fit.formula!r} in that form."
        )
    return sample.x[:, 1]


def sse_of_line(fit: LeastSquares, height: float, slope: ArrayLike) -> Floats:
    """SSE for the line of this height at x̄ and this slope: the least SSE, and two penalties."""
    x, y = fit.sample.x[:, 1], fit.sample.y
    too_high, too_steep = height - y.mean(), np.subtract(slope, fit.estimates[1])
    return fit.solution.sse + fit.n * (too_high**2 + x.var() * too_steep**2)


def correlation(fit: LeastSquares) -> pd.DataFrame:
    """Pearson's r and Kendall's τ for the two sides of a straight line, each tested against zero.

    As R's ``cor.test``: τ allows for ties, and its test is exact below 50 rows if there are none.

    Examples
    --------
    >>> fit = rk.lm("mass ~ flipper", rk.load("penguins"))
    >>> rk.correlation(fit)["estimate"].round(3).to_dict()
    {'pearson': 0.871, 'kendall': 0.66}
    """
    from scipy.stats import kendalltau

    x, y, summary = line_column(fit, "correlation"), fit.sample.y, fit.summary
    if fit.df_resid == 0 or np.isnan(summary["r_squared"]):
        raise RegkitError(f"correlation needs three rows and a response that varies. {fit.caveat}")
    r = np.sign(fit.estimates[1]) * np.sqrt(summary["r_squared"])
    p_value = summary["p_value"] if fit.solution.sse else 0.0  # the same test as the slope's
    exact = fit.n < _FEWEST_FOR_NORMAL and len(set(x)) == len(set(y)) == fit.n
    tau = kendalltau(x, y, method="exact" if exact else "asymptotic")
    columns = {
        "estimate": np.array([r, tau.statistic]),
        "p_value": np.array([p_value, tau.pvalue]),
    }
    return float_table(columns, pd.Index(["pearson", "kendall"]))
